import "./ui/base.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { BrowserRouter } from "react-router";
import { BASE_PATH } from "./api/workspace";
import { App } from "./app/App";

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    {/* A deferred navigation would give the next key to the page that is leaving. */}
    <BrowserRouter basename={BASE_PATH} useTransitions={false}>
      <App />
    </BrowserRouter>
  </StrictMode>,
);
