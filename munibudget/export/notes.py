"""What an export says of itself, for a reader who has nothing else."""

READING_NOTE = (
    "Amounts are shekels. To add up budget_line_item, keep row_type = line_item and one "
    "amount_type. Only a budget whose status is processed_success is verified, and the figures of "
    "a sample are invented."
)
CREDITS = (
    "Budgets: the local authorities' own documents, which budget_document names",
    "Chart of accounts: Israel's Ministry of Interior, by way of sheyeh/muni-budget-analysis (MIT)",
    "Authorities, populations and official figures: Israel's Central Bureau of Statistics",
    "Prices: World Bank, World Development Indicators (CC BY 4.0), unless the user gave an index",
)
