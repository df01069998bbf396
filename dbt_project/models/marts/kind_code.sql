select
    category,
    kind_code,
    parent_code,
    level,
    label_he,
    label_en
from {{ ref('kind_codes') }}
