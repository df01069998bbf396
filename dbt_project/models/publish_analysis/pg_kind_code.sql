select * from {{ landed_copy(ref('kind_code')) }}
