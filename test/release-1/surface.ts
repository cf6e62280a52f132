import { globSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import ts from "typescript";

/** Each name that `botarena/rules` and `botarena/client` export, and whether it is a value, a type or both. */
export function exportsOf(root: string) {
  const sources = globSync(join(root, "packages/{rules,client}/src/**/*.ts"));
  // Names need no dependency's types, which take seconds to load.
  const program = ts.createProgram(sources, {
    module: ts.ModuleKind.NodeNext,
    noResolve: true,
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const namesOf = (name: string) => {
    const entry = checker.getSymbolAtLocation(program.getSourceFile(join(root, `packages/${name}/src/public.ts`))!)!;
    return byName(checker.getExportsOfModule(entry), (symbol) => {
      const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      const is = (kind: ts.SymbolFlags) => (target.flags & kind ? true : undefined);
      return [symbol.name, { value: is(ts.SymbolFlags.Value), type: is(ts.SymbolFlags.Type) }];
    });
  };
  return { rules: namesOf("rules"), client: namesOf("client") };
}

/** Each command by its whole name, with its arguments and flags. */
export function commandsOf(command: Command, name = command.name()): Record<string, object> {
  const described = {
    arguments: byName(command.registeredArguments, ({ required, variadic }, place) => [place, { required, variadic }]),
    flags: byName(command.options, (option) => [
      option.long!,
      {
        short: option.short,
        takesValue: option.required,
        required: option.mandatory,
        variable: option.envVar,
        default: option.defaultValue,
        choices: option.argChoices && byName(option.argChoices, (choice) => [choice, true]),
      },
    ]),
  };
  return Object.assign(
    { [name]: described },
    ...command.commands.map((sub) => commandsOf(sub, `${name} ${sub.name()}`)),
  );
}

/** Each route of an OpenAPI document, with its parameters. */
export function routesOf({ paths }: any) {
  return byName(Object.entries<any>(paths), ([path, { get }]) => [
    path,
    {
      operationId: get.operationId,
      parameters: byName<any>(get.parameters ?? [], ({ name, required = false, in: place }) => [
        name,
        { in: place, required },
      ]),
    },
  ]);
}

function byName<Item>(items: readonly Item[], entryOf: (item: Item, place: number) => [string | number, unknown]) {
  return Object.fromEntries(items.map(entryOf));
}
