// Turning measurements into figures and tables.
export function median(numbers) {
  const sorted = numbers.filter(Number.isFinite).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return sorted.length ? Math.round((sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2) : null;
}

export function printTable(rows) {
  const cells = rows.map((row) => row.map((cell) => String(cell ?? '-')));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  console.log(`${cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column])).join('  ').trimEnd()).join('\n')}\n`);
}
