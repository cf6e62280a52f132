import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Config, WagmiProvider } from "wagmi";
import { type Site, SiteContext } from "../site/site.ts";
import { Routes } from "./Routes.tsx";
import { Shell } from "./Shell.tsx";

// A browser that thinks it is offline can still reach a local chain.
const queries = new QueryClient({
  defaultOptions: {
    queries: { networkMode: "always", retry: 1, staleTime: 500 },
    mutations: { networkMode: "always" },
  },
});

export function App({ site, wallets }: { readonly site: Site; readonly wallets: Config }): ReactNode {
  return (
    <SiteContext value={site}>
      <WagmiProvider config={wallets}>
        <QueryClientProvider client={queries}>
          <Shell>
            <Routes />
          </Shell>
        </QueryClientProvider>
      </WagmiProvider>
    </SiteContext>
  );
}
