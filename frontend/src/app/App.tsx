import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { lazy, type ReactNode } from "react";
import { type Config, WagmiProvider } from "wagmi";
import { Route, Router, Switch } from "wouter";
import { NeedsChain, NotFound } from "../chain/states.tsx";
import { Home } from "../home/Home.tsx";
import { type Site, SITE_URL, SiteContext, useSite } from "../site/site.ts";
import { Shell } from "./Shell.tsx";

const BattleScreen = lazy(() => import("../battle/BattleScreen.tsx"));
const BattlesScreen = lazy(() => import("../history/BattlesScreen.tsx"));
const BotScreen = lazy(() => import("../bot/BotScreen.tsx"));
const CupScreen = lazy(() => import("../cups/CupScreen.tsx"));
const CupsScreen = lazy(() => import("../cups/CupsScreen.tsx"));
const FameScreen = lazy(() => import("../history/FameScreen.tsx"));
const FightScreen = lazy(() => import("../fight/FightScreen.tsx"));
const ForgeScreen = lazy(() => import("../forge/ForgeScreen.tsx"));
const GarageScreen = lazy(() => import("../garage/GarageScreen.tsx"));
const HostScreen = lazy(() => import("../cups/HostScreen.tsx"));
const LabScreen = lazy(() => import("../lab/LabScreen.tsx"));
const NoCups = lazy(() => import("../cups/NoCups.tsx"));
const PlayerScreen = lazy(() => import("../garage/PlayerScreen.tsx"));
const ReportScreen = lazy(() => import("../report/ReportScreen.tsx"));

const BASE = new URL(SITE_URL).pathname.slice(0, -1);

/** People share these links, so they must keep working. */
function Routes(): ReactNode {
  const { cups } = useSite().deployment;
  return (
    <Switch>
      <Route path="/" component={Home} />
      <Route path="/lab" component={LabScreen} />
      <Route path="/report" component={ReportScreen} />
      <Route>
        <NeedsChain>
          <Switch>
            <Route path="/fight" component={FightScreen} />
            {!cups && <Route path="/cups/*?" component={NoCups} />}
            <Route path="/cups" component={CupsScreen} />
            <Route path="/cups/new">
              <HostScreen />
            </Route>
            <Route path="/cups/challenge">
              <HostScreen isChallenge />
            </Route>
            <Route path="/cups/:id" component={CupScreen} />
            <Route path="/garage" component={GarageScreen} />
            <Route path="/forge" component={ForgeScreen} />
            <Route path="/players/:address" component={PlayerScreen} />
            <Route path="/bots/:id" component={BotScreen} />
            <Route path="/battles" component={BattlesScreen} />
            <Route path="/battles/:id" component={BattleScreen} />
            <Route path="/hall-of-fame" component={FameScreen} />
            <Route>
              <NotFound what="page" />
            </Route>
          </Switch>
        </NeedsChain>
      </Route>
    </Switch>
  );
}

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
          <Router base={BASE}>
            <Shell>
              <Routes />
            </Shell>
          </Router>
        </QueryClientProvider>
      </WagmiProvider>
    </SiteContext>
  );
}
