import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { followChanges } from "./api/follow";
import { queries } from "./api/hooks";
import "./styles/theme.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/surfaces.css";
import { App } from "./shell/App";

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <App />
    </QueryClientProvider>
  </StrictMode>,
);
void followChanges();
