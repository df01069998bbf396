"""What several tests share: small files, servers and builds."""
