"""What `munibudget sql` prints may be piped to a terminal, so it holds no escape sequence."""

import csv
import io
import json

from munibudget.query import run_query

# Sets the window's title, clears the screen by an 8-bit introducer, and overwrites the line.
LABEL = "א\x1b]0;x\x07\x9b2J\rב\nג"
QUERY = f"""select '{LABEL}' as "={LABEL}", ['{LABEL}'] as listed"""


def printed(towns, capsys, output_format):
    run_query(towns, QUERY, output_format)
    output = capsys.readouterr().out
    assert output.replace("\n", "").isprintable()
    return output


def test_csv_drops_control_characters_from_values_and_names(towns, capsys):
    names, values = csv.reader(io.StringIO(printed(towns, capsys, "csv")))
    assert (names[0], values[0]) == ("'=א ]0;x  2J ב\nג", "א ]0;x  2J ב\nג")


def test_json_escapes_them_and_loses_nothing(towns, capsys):
    assert json.loads(printed(towns, capsys, "json")) == [{f"={LABEL}": LABEL, "listed": [LABEL]}]
