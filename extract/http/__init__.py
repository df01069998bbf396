"""What all our requests share, whether a build, a crawl or a question to a model makes them."""
