# The fields of each list of release 0.1, in the order of its CSV columns.
/api/authorities?limit=1000:
  muni_id name_he name_en authority_type district socioeconomic_cluster population population_year
  latitude longitude is_placeholder
/api/authorities/2400/series?code=81:
  is_verified is_sample fiscal_year budgeted budgeted_source budgeted_budget_id
  budgeted_per_resident is_whole original updated actual actual_status actual_budget_id
  execution_rate budgeted_real actual_real price_year
/api/authorities/2400/documents?:
  muni_id fiscal_year document_stem source_filename source_url outcome reason
/api/categories?q=חינוך:
  key subject category code parent_code level name_he name_en
/api/coverage?muni_id=2400:
  muni_id name_he name_en fiscal_year coverage verification is_sample has_history
/api/budgets?year=2026:
  is_verified is_sample id muni_id fiscal_year status verification version unit income_total
  expense_total
/api/budgets/2400/2026/breakdown?code=81:
  is_verified is_sample amount share per_resident population_year category code parent_code label_he
  label_en line_count is_whole
/api/budgets/2400/2026/lines?code=81:
  id name_he name_en fiscal_year category classification_code account_number raw_label_he amount
  is_verified is_sample muni_id source_filename source_page source_sheet source_cell document_stem
  source_table_number source_row_index source_column_index
/api/budgets/2400/2026/form?:
  is_verified is_sample amount share per_resident population_year category form_line label_he
  label_en basis
/api/budgets/2400/2026/mix?:
  is_verified is_sample amount share per_resident population_year category nature
/api/budgets/2400/2026/peers?peers=all:
  is_verified is_sample amount share per_resident population_year category code peer_group
  peer_count per_resident_rank median_per_resident
/api/budgets/2400/2026/findings?:
  muni_id source_filename source_page source_sheet source_cell document_stem source_table_number
  source_row_index source_column_index severity kind message
/api/ranking?like=2400&unverified=true:
  rank muni_id name_he name_en fiscal_year value median fifth unranked_reason population is_verified
  is_sample amount share per_resident population_year
/api/search?q=ארנונה:
  id name_he name_en fiscal_year category classification_code account_number raw_label_he amount
  is_verified is_sample muni_id source_filename source_page source_sheet source_cell document_stem
  source_table_number source_row_index source_column_index
/api/source/2400/budget_2026/0/8/2?:
  row_index column_index row_number column_name header text page box is_target
