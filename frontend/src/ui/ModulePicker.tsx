import { type ReactNode, useId, useState } from "react";
import {
  ABILITY_SLOT,
  COMMAND_SLOT,
  counteredBy,
  describeGauntletBonus,
  describeWarBonus,
  isGauntlet,
  isWar,
  KIND_BY_DRIVE,
  KIND_SLOT,
  type League,
  lookup,
  type Module,
  type ModuleId,
  moduleOf,
  MODULES,
  SLOTS,
  warPercent,
  warTablesOf,
} from "#rules";
import { Grid, Stack } from "./layout.tsx";
import { ModuleIcon } from "./ModuleChip.tsx";
import styles from "./ModulePicker.module.css";

function inWar({ id, slot, variant }: Module, league: League): string[] {
  const { commandByHead, abilityByBack, combos } = warTablesOf(league);
  const command = slot === COMMAND_SLOT ? lookup(commandByHead, variant, "Head") : 0;
  return [
    ...describeWarBonus(league, id),
    ...(command > 0 ? [`+${warPercent(command)} command as center`] : []),
    ...(slot === KIND_SLOT ? [`makes a ${lookup(KIND_BY_DRIVE, variant, "Drive")}`] : []),
    ...(slot === ABILITY_SLOT ? [`gives ${lookup(abilityByBack, variant, "Back").name}`] : []),
    ...combos.filter(({ modules }) => modules.includes(id)).map(({ name }) => `part of ${name}`),
  ];
}

function inClassic({ id, antagonists }: Module): string[] {
  const names = (modules: readonly Module[]): string => modules.map(({ name }) => name).join(", ");
  return [`counters ${names(antagonists.map(moduleOf))}`, `countered by ${names(counteredBy(id))}`];
}

/** What a module does for a bot in one league, in a few words. */
function moduleNote(module: Module, league: League): string {
  if (isGauntlet(league)) return describeGauntletBonus(league, module.id).join(" · ");
  return (isWar(league) ? inWar(module, league) : inClassic(module)).join(" · ");
}

interface ModulePickerProps {
  readonly league: League;
  readonly modules: readonly ModuleId[];
  /** Without it, every module is. */
  readonly offered?: readonly ModuleId[];
  readonly onChange: (modules: readonly ModuleId[]) => void;
}

/** One row of radio buttons for each slot. */
export function ModulePicker({ league, modules, offered, onChange }: ModulePickerProps): ReactNode {
  const group = useId();
  const [pointedAt, setPointedAt] = useState<ModuleId>();
  const explained = pointedAt === undefined ? undefined : moduleOf(pointedAt);
  // Six to a row, or fewer where the text is large. Three parents offer no more than three.
  const row = { columns: offered ? 3 : "max(2.75rem, 15%)", gap: 4, isSparse: true };
  return (
    <Stack gap={4}>
      {SLOTS.map((slotName, slot) => (
        <Grid key={slot} {...row} className={styles.slot} role="radiogroup" aria-label={slotName}>
          {MODULES.filter((module) => module.slot === slot && (offered?.includes(module.id) ?? true)).map(
            ({ id, name, unique }) => (
              <label
                key={id}
                data-unique={unique}
                onPointerEnter={() => setPointedAt(id)}
                onFocus={() => setPointedAt(id)}
              >
                <input
                  type="radio"
                  name={group + slotName}
                  checked={modules[slot] === id}
                  aria-description={moduleNote(moduleOf(id), league)}
                  onChange={() => onChange(modules.with(slot, id))}
                />
                <ModuleIcon id={id} />
                {name}
              </label>
            ),
          )}
        </Grid>
      ))}
      <p className={styles.note}>
        {explained ? (
          <>
            <b>{explained.name}</b> {moduleNote(explained, league)}
          </>
        ) : (
          `Pick a module to see what it does in ${league.name}.`
        )}
      </p>
    </Stack>
  );
}
