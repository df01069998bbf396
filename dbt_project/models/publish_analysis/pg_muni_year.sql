select * from {{ landed_copy(ref('muni_year')) }}
