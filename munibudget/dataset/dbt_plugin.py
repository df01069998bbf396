"""A dbt-duckdb plugin, named in profiles.yml, that explains a database which will not open."""

from typing import Any

import duckdb
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError


class Plugin(BasePlugin):
    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        """Runs just before dbt connects, where DuckDB's own error would be a traceback."""
        try:
            duckdb.connect(creds.path, config=config).close()
        except duckdb.IOException as error:
            if "lock" in str(error):
                remedy = "Another program has it open. Close that, or run `munibudget build`."
            else:
                remedy = "Run `munibudget build` first, or set MUNIBUDGET_DATA_DIR."
            raise DbtRuntimeError(f"Cannot open {creds.path}. {remedy} ({error})") from error
