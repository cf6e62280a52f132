import { homedir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { placeOf, type PostgresPlace } from "../src/store/place.ts";

describe("DATABASE_URL", () => {
  const environment = process.env;
  beforeEach(() => void (process.env = { HOME: environment.HOME }));
  afterEach(() => (process.env = environment));
  const configsOf = (text: string) => (placeOf(text) as PostgresPlace).configs;

  const URL = "postgres://me:hunter2%20%23@db.test:5433/arena";
  for (const text of [
    URL,
    `"${URL}"`,
    ` '${URL}'\r`,
    "postgresql+psycopg2://me:hunter2 #@db.test:5433/arena",
    "POSTGRESQL://me@:5433?host=db.test&dbname=arena&password=hunter2%20%23",
    "host=db.test port=5433 user = me password='hunter2 #' dbname=arena",
  ]) {
    it(`is PostgreSQL as ${JSON.stringify(text)}`, () => {
      const { name, configs } = placeOf(text) as PostgresPlace;
      expect(name).to.equal("PostgreSQL at db.test:5433/arena");
      expect(configs[0]).to.include({
        host: "db.test",
        port: 5433,
        user: "me",
        password: "hunter2 #",
        database: "arena",
      });
    });
  }

  it("names a Unix socket, which has no TLS, or an IPv6 address", () => {
    for (const text of ["postgresql://arena@/postgres?host=/dir&sslmode=require", "postgres://arena@%2Fdir/postgres"]) {
      expect(configsOf(text)).to.have.length(1);
      expect(configsOf(text)[0]).to.include({ host: "/dir", user: "arena", database: "postgres", ssl: false });
    }
    expect(configsOf("postgres://[::1]:5433/arena")[0]).to.include({ host: "::1", port: 5433 });
  });

  it("means by sslmode what libpq does", () => {
    const triesOf = (query: string) =>
      configsOf(`${URL}?${query}`).map(({ ssl }: any) =>
        ssl ? (ssl.rejectUnauthorized === false ? "encrypted" : "verified") : "plain",
      );
    const expected = {
      "": ["encrypted", "plain"],
      "sslmode=allow": ["plain", "encrypted"],
      "sslmode=disable": ["plain"],
      "sslmode=require": ["encrypted"],
      [`sslmode=require&sslrootcert=${encodeURIComponent(import.meta.filename)}`]: ["verified"],
      "sslmode=verify-full": ["verified"],
      "sslrootcert=system": ["verified"],
      "ssl=true": ["verified"],
    };
    for (const [query, tries] of Object.entries(expected)) expect(triesOf(query), query).to.deep.equal(tries);
    process.env.PGSSLMODE = "verify-full";
    expect(triesOf("")).to.deep.equal(["verified"]);
  });

  it("is a SQLite file as a path", () => {
    for (const path of ["store.db", "data/my store", "./a=b.db", "/srv/me@home/s.db", "C:\\data\\s.db", ":memory:"]) {
      expect(placeOf(path)).to.equal(path);
    }
    expect(['"./store.db"', "~/store.db"].map(placeOf)).to.deep.equal(["./store.db", join(homedir(), "store.db")]);
  });

  const REFUSED = {
    "is neither": [
      "file:./store.db",
      "sqlite:///store.db",
      "mysql://me:hunter2@db.test/arena",
      "jdbc:postgresql://db.test/arena?password=hunter2",
      "postgres:/me:hunter2@db.test/arena",
      "me:hunter2@db.test:5432/arena",
      "Host=db.test;Password=hunter2",
      `DATABASE_URL=${URL}`,
      `psql '${URL}'`,
      `“${URL}”`,
      `"${URL}`,
      "undefined",
      '""',
    ],
    "holds a placeholder": [
      "${POSTGRES_URL}",
      "$POSTGRES_URL",
      "%DB%",
      "/data/${NAME}.db",
      "postgres://me:<password>@db.test",
    ],
    "has a / in": ["postgres://me:12/hunter2@db.test/arena"],
    "must name one host": [
      "postgres://me:hunter2@a.test,b.test/arena",
      "postgres://me:hunter2/arena",
      "postgres://$HOST/a",
    ],
    "has an sslmode": [`${URL}?sslmode=required`],
    "needs an sslrootcert": [`${URL}?sslmode=verify-ca`],
    "names a certificate": [`${URL}?sslrootcert=/no/such/file`],
    "begins with ~": ["~me/store.db"],
  };
  for (const [problem, texts] of Object.entries(REFUSED)) {
    it(`is refused, and never quoted, if it ${problem}…`, () => {
      for (const text of texts) {
        expect(() => placeOf(text), text)
          .to.throw(`DATABASE_URL or --database ${problem}`)
          .with.property("message")
          .that.does.not.include("hunter2");
      }
    });
  }
});
