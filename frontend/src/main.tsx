import "./theme.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app/App.tsx";
import { loadSite } from "./site/site.ts";
import { surviveTranslation } from "./site/translation.ts";
import { Failure, Loading } from "./ui/states.tsx";
import { walletConfig } from "./wallet/connectors.ts";

// The icon and the style sheet may be named relative to this path, which changes with the screen.
for (const link of document.querySelectorAll("link")) link.setAttribute("href", link.href);

const container = document.getElementById("root") as HTMLElement;
surviveTranslation(container);
const root = createRoot(container);

async function start(): Promise<void> {
  root.render(<Loading>Opening the gates</Loading>);
  try {
    const site = await loadSite();
    root.render(
      <StrictMode>
        <App site={site} wallets={walletConfig(site)} />
      </StrictMode>,
    );
  } catch (error) {
    root.render(
      <Failure title="The arena could not open" onRetry={() => void start()}>
        {(error as Error).message}
      </Failure>,
    );
  }
}

void start();
