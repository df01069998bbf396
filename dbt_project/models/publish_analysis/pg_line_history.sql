select * from {{ landed_copy(ref('line_history')) }}
