import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";

export const countries = ["Chad", "Equatorial Guinea", "Guinea-Bissau", "Guinea", "Niger", "Nigeria", "Peru"];

/** React state that the tests read as `model`. */
export function useModel(initial) {
  const [model, setModel] = useState(initial);
  useEffect(() => void Object.assign(window, { model }));
  return [model, (key, value) => setModel((old) => ({ ...old, [key]: value }))];
}

export function mount(app) {
  createRoot(document.body.appendChild(document.createElement("main"))).render(app);
}
