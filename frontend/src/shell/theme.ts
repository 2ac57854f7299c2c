import { useEffect, useSyncExternalStore } from "react";
import { useRead } from "../api/hooks";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

/** Keeps the document's theme that of the owner's choice, or of the system. */
export function useChosenTheme(): void {
  const chosen = useRead("Preferences", {}).data?.theme ?? "system";
  useEffect(() => {
    const apply = () => {
      root.dataset["theme"] = chosen === "system" ? (systemIsDark.matches ? "dark" : "light") : chosen;
    };
    apply();
    systemIsDark.addEventListener("change", apply);
    return () => systemIsDark.removeEventListener("change", apply);
  }, [chosen]);
}

function onThemeChange(changed: () => void): () => void {
  const observer = new MutationObserver(changed);
  observer.observe(root, { attributeFilter: ["data-theme"] });
  return () => observer.disconnect();
}

/** The theme now on the document, for what is drawn on a canvas and so cannot follow CSS. */
export function useShownTheme(): string | undefined {
  return useSyncExternalStore(onThemeChange, () => root.dataset["theme"]);
}
