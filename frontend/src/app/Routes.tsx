import { lazy, type ReactNode } from "react";
import { Route, Switch } from "wouter";
import { NeedsChain } from "../chain/NeedsChain.tsx";
import { Home } from "../home/Home.tsx";
import { NotFound } from "./NotFound.tsx";

const BattleScreen = lazy(() => import("../battle/BattleScreen.tsx"));
const BattlesScreen = lazy(() => import("../history/BattlesScreen.tsx"));
const BotScreen = lazy(() => import("../bot/BotScreen.tsx"));
const FameScreen = lazy(() => import("../fame/FameScreen.tsx"));
const FightScreen = lazy(() => import("../fight/FightScreen.tsx"));
const GarageScreen = lazy(() => import("../garage/GarageScreen.tsx"));
const LabScreen = lazy(() => import("./LabScreen.tsx"));
const PlayerScreen = lazy(() => import("../garage/PlayerScreen.tsx"));

/** People share these links, so they must keep working. */
export function Routes(): ReactNode {
  return (
    <Switch>
      <Route path="/" component={Home} />
      <Route path="/lab" component={LabScreen} />
      <Route>
        <NeedsChain>
          <Switch>
            <Route path="/fight" component={FightScreen} />
            <Route path="/garage" component={GarageScreen} />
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
