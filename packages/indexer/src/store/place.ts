import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { unescape } from "node:querystring";
import type { ClientConfig } from "pg";
import { parseIntoClientConfig } from "pg-connection-string";
import { keepSecret } from "#node";
import { StoreRefusedError } from "./faults.ts";
import { IN_MEMORY } from "./sqlite.ts";

export interface PostgresPlace {
  /** What to call it in a message. It holds no password. */
  readonly name: string;
  /** To be tried in this order. They differ in whether they use TLS. */
  readonly configs: readonly ClientConfig[];
}

/** The scheme may name a driver, as SQLAlchemy's do. */
const POSTGRES_URL = /^postgres(?:ql)?(?:\+\w+)?:\/\/(?:([^/]*)@)?([^/?]*)([^?]*)\??(.*)$/is;
/** One pair of libpq's other form: `host=db password='open sesame'`. */
const KEYWORD_PAIR = /\s*([a-z_]+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|([^\s';]+))(?=\s|$)/gy;
const PLACEHOLDER = /^[$%]\w|\$[{(]|\{\{|<[\w-]+>/;
/** What shows that a text was not meant as a path, though a file could have that name. */
const NOT_A_PATH = /^(?![a-z]:[\\/]|\.*\/).*[:=@"'`$]|^(undefined|null|none)$/is;
const SOCKET_FOLDERS = ["/var/run/postgresql", "/tmp"];

/** What libpq tries under each `sslmode`, in order. */
const SSL_MODES = new Map([
  ["disable", ["disable"]],
  ["allow", ["disable", "require"]],
  ["prefer", ["require", "disable"]],
  ["require", ["require"]],
  ["no-verify", ["require"]],
  ["verify-ca", ["verify-ca"]],
  ["verify-full", ["verify-full"]],
]);

/** It never quotes the setting, which may hold a password. */
function refusal(problem: string): StoreRefusedError {
  return new StoreRefusedError(
    `DATABASE_URL or --database ${problem}.\nGive postgres://user:password@host/database, or a SQLite file's path, such as ./store.db.`,
  );
}

/** libpq's keywords, from a URL or from pairs. WHATWG's URL would refuse an empty host, and cut a password at its #. */
function keywordsIn(text: string): Record<string, string> | undefined {
  const url = POSTGRES_URL.exec(text);
  if (!url) {
    const pairs = [...text.matchAll(KEYWORD_PAIR)];
    if (pairs.map(([whole]) => whole).join("") !== text) return undefined;
    const keywords = Object.fromEntries(
      pairs.map(([, key = "", quoted, bare = ""]) => [key, (quoted ?? bare).replace(/\\(.)/g, "$1")]),
    );
    return keywords.host || keywords.dbname ? keywords : undefined;
  }
  const [, userInfo = "", address = "", path = "", query] = url;
  if (path.includes("@")) throw refusal("has a / in its user name or password. Write that as %2F");
  const [, user = "", password = ""] = /^([^:]*):?(.*)$/s.exec(userInfo) ?? [];
  const [, host = "", port = ""] = /^(\[.*\]|[^:]*):?(.*)$/s.exec(address) ?? [];
  const parts = { user, password, host: host.replace(/^\[(.*)\]$/, "$1"), port, dbname: path.slice(1) };
  return Object.fromEntries([
    ...Object.entries(parts).map(([key, part]) => [key, unescape(part)] as const),
    ...new URLSearchParams(query),
  ]);
}

function postgresPlace({ dbname: database, ssl, ...given }: Record<string, string>): PostgresPlace {
  const { env } = process;
  const port = given.port || env.PGPORT || "5432";
  const socketFolder = SOCKET_FOLDERS.find((folder) => existsSync(join(folder, `.s.PGSQL.${port}`)));
  const host = given.host || given.hostaddr || env.PGHOST || socketFolder || "localhost";
  if (!/^\d{1,5}$/.test(port) || !/^(\/.*|[\w.:%-]+)$/.test(host)) throw refusal("must name one host, and one port");
  if (given.service) throw refusal("names a service, and pg_service.conf is not read");
  keepSecret(given.password ?? "");

  // `ssl=true` is node-postgres's word for a verified certificate.
  const isVerified = ssl === "true" || ssl === "1" || given.sslrootcert === "system";
  const modes = SSL_MODES.get(given.sslmode ?? (isVerified ? "verify-full" : env.PGSSLMODE || "prefer"));
  if (!modes) throw refusal(`has an sslmode that is none of ${[...SSL_MODES.keys()].join(", ")}`);
  if (given.sslrootcert === "system") delete given.sslrootcert;
  if (modes.includes("verify-ca") && !given.sslrootcert) throw refusal("needs an sslrootcert for verify-ca");

  const configs = (host.startsWith("/") ? ["disable"] : modes).map((sslmode): ClientConfig => {
    const query = new URLSearchParams({ ...given, host, port, sslmode, uselibpqcompat: "true" });
    try {
      return { ...parseIntoClientConfig(`postgres://?${query.toString()}`), database };
    } catch (error) {
      throw refusal(`names a certificate or a key that cannot be read (${(error as NodeJS.ErrnoException).code})`);
    }
  });
  return { name: `PostgreSQL at ${host}:${port}/${database ?? ""}`, configs };
}

/** A PostgreSQL server as psql would find it, or the path of a SQLite file. Whatever is neither is refused. */
export function placeOf(setting: string): PostgresPlace | string {
  // `docker --env-file` and crontabs pass quotes on as part of the value.
  const text = setting.trim().replace(/^(["'])(.*)\1$/s, "$2");
  if (PLACEHOLDER.test(text)) throw refusal("holds a placeholder or a variable, which is not expanded");
  const keywords = keywordsIn(text);
  if (keywords) return postgresPlace(keywords);
  if (text === IN_MEMORY) return text;
  if (NOT_A_PATH.test(text) || text === "") throw refusal("is neither PostgreSQL's address nor a path");
  // No shell has expanded a `~` that comes from .env, a systemd unit or `--database=~/x`.
  if (text.startsWith("~/")) return join(homedir(), text.slice(1));
  if (text.startsWith("~")) throw refusal("begins with ~, which works only as ~/");
  return text;
}
