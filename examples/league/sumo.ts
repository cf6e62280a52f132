// The twin of SumoReferee.sol. With it, a watcher asks the Referee only about lies, and `replay` tells each shove.
import type { League } from "botarena/rules";

const sumo: League<string> = {
  rules: "sumo/1",
  key: "sumo",
  name: "Sumo",
  squadSize: 1,
  tacticsCount: 3,
  fight({ index, sides: [a, b], luck }, log) {
    const shove = (side: number, own: typeof a, rival: typeof a): number => {
      const rolls = luck.rolls(index, side);
      const edge = (own.tactics + 1) % sumo.tacticsCount === rival.tactics ? 4 : 0;
      const strength = 20 - own.squad[0].generation + edge;
      const shoves = Array.from({ length: 5 }, () => rolls.int("shove", 1, strength));
      log?.push(`The ${side === 0 ? "first" : "second"} shoves for ${shoves.join(", ")}.`);
      return shoves.reduce((sum, each) => sum + each);
    };
    return { scores: [shove(0, a, b), shove(1, b, a)] };
  },
  narrate: (sentence) => sentence,
};

export default sumo;
