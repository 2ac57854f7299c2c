// Runs in the page: makes a budget through Actual's own messages, then shows #seeded.
const accounts = { "Everyday account": 240000, "Holiday savings": 85000, "Credit card": 0 };
const budgeted = { Food: 40000, General: 15000, Bills: 90000 };
const payments = [
  ["Everyday account", "Corner Grocer", "Food", -4250, "Weekly shop"],
  ["Everyday account", "City Water", "Bills", -3100, "Quarterly bill"],
  ["Everyday account", "Page Turner Books", "General", -1899, "Birthday present"],
  ["Everyday account", "Northwind Energy", "Bills", -8800, "Electricity"],
  ["Everyday account", "Harbour School", "Income", 210000, "Salary"],
  ["Credit card", "Luigi Pizzeria", "Food", -2700, "Friday dinner"],
];

while (!window.$send || !document.querySelector("#root button")) await new Promise((done) => setTimeout(done, 100));
const send = window.$send;
const today = new Date().toLocaleDateString("sv");

await send("set-server-url", { url: null });
await send("create-budget", { budgetName: "Household" });
const categories = Object.fromEntries((await send("api/categories-get", {})).map(({ name, id }) => [name, id]));
for (const [name, initialBalance] of Object.entries(accounts)) {
  const accountId = await send("api/account-create", { account: { name }, initialBalance });
  const transactions = payments
    .filter(([account]) => account === name)
    .map(([, payee, category, amount, notes]) => ({ date: today, payee_name: payee, category: categories[category], amount, notes }));
  await send("api/transactions-add", { accountId, transactions });
}
for (const [name, amount] of Object.entries(budgeted)) {
  await send("api/budget-set-amount", { month: today.slice(0, 7), categoryId: categories[name], amount });
}
document.body.insertAdjacentHTML("beforeend", '<p id="seeded" style="position: fixed; top: 0">Seeded</p>');
