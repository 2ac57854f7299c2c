"""seed.py HOME: writes an orchard's files, and the settings that keep JupyterLab quiet."""

import json
import sys
from pathlib import Path

from ipykernel.ipkernel import IPythonKernel
from nbformat import v4, writes


def code(source, count, printed=None):
    outputs = [v4.new_output("stream", text=printed + "\n")] if printed else []
    return v4.new_code_cell(source, execution_count=count, outputs=outputs)


def notebook(*cells):
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    # The kernel would otherwise add its language, and leaving the changed notebook would raise a prompt.
    metadata = {"kernelspec": kernel, "language_info": IPythonKernel.language_info}
    return writes(v4.new_notebook(cells=list(cells), metadata=metadata))


SETTINGS = ".jupyter/lab/user-settings/@jupyterlab"
FILES = {
    f"{SETTINGS}/apputils-extension/notification.jupyterlab-settings": json.dumps(
        {"fetchNews": "false", "checkForUpdates": False}
    ),
    "orchard/harvest.ipynb": notebook(
        v4.new_markdown_cell("# Harvest report"),
        code("crates = {'Bramley': 140, 'Cox': 95, 'Russet': 61}", 1),
        v4.new_markdown_cell("## Totals"),
        code("print(sum(crates.values()))", 2, "296"),
        v4.new_markdown_cell("## Best variety"),
        code("print(max(crates, key=crates.get))", 3, "Bramley"),
    ),
    "orchard/frost-risk.ipynb": notebook(v4.new_markdown_cell("# Frost risk"), code("lowest = -3.5", 1)),
    "orchard/prices.csv": "variety,price\nBramley,1.80\nCox,2.10\nRusset,2.45\n",
    "orchard/pruning.md": "# Pruning\n\nPrune the north rows in January.\n",
    "orchard/spray_plan.py": "ROWS = 18\nLITRES_PER_ROW = 40\n\n\ndef litres():\n    return ROWS * LITRES_PER_ROW\n",
    "orchard/suppliers.json": json.dumps({"crates": "Holt Timber", "labels": "Penny Press"}),
    "orchard/archive/harvest-2023.txt": "A wet year.\n",
    "orchard/weather/rain.csv": "month,mm\nMay,48\nJune,61\n",
}

for name, content in FILES.items():
    path = Path(sys.argv[1], name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
