import { type ReactNode, useId, useState } from "react";
import {
  ABILITY_SLOT,
  COMMAND_SLOT,
  counteredBy,
  gauntletBonusOf,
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
  THOUSAND,
  warPercent,
  warTablesOf,
} from "#rules";
import { ModuleIcon } from "./ModuleChip.tsx";
import styles from "./ModulePicker.module.css";

/** Such as "+4 defend". A stat that does not change gives nothing. */
function change(amount: number | undefined, stat: string): string[] {
  return amount ? [`${amount < 0 ? "−" : "+"}${Math.abs(amount)}${stat}`] : [];
}

function inGauntlet({ id }: Module, league: League): string[] {
  const { health, damage, defend, criticalChance = 0, agility = 0, armorProtection = 0 } = gauntletBonusOf(league, id);
  return [
    ...change(health, " health"),
    ...change(damage, " damage"),
    ...change((criticalChance * 100) / THOUSAND, "% critical chance"),
    ...change(agility / THOUSAND, " agility"),
    ...change(armorProtection / THOUSAND, " protection"),
    ...change(defend, " defend"),
  ];
}

function inWar({ id, slot, variant }: Module, league: League): string[] {
  const { bonuses, commandByHead, abilityByBack, combos } = warTablesOf(league);
  const bonus = lookup(bonuses, id, "module");
  const command = slot === COMMAND_SLOT ? lookup(commandByHead, variant, "Head") : 0;
  return [
    ...change(bonus.softAttack, " soft attack"),
    ...change(bonus.hardAttack, " hard attack"),
    ...change(bonus.softness, "% softness"),
    ...change(bonus.defence, " defence"),
    ...change(bonus.organisation, " organisation"),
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
  const effectsOf = isGauntlet(league) ? inGauntlet : isWar(league) ? inWar : inClassic;
  return effectsOf(module, league).join(" · ");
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
  return (
    <div className={styles.picker} data-narrow={offered !== undefined}>
      {SLOTS.map((slotName, slot) => (
        <div key={slot} className={styles.slot} role="radiogroup" aria-label={slotName}>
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
        </div>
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
    </div>
  );
}
