select * from {{ landed_copy(ref('official_measure')) }}
