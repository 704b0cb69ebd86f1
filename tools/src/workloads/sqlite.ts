import { prose, randomIntegers, serverLog } from "./inputs.js";
import { defineWorkload, requireFresh } from "./workload.js";

interface Database {
  exec(sql: string): unknown[];
  prepare(sql: string): { run(values: unknown[]): void; free(): void };
  create_function(name: string, body: (value: string) => number): void;
  export(): Uint8Array;
  close(): void;
}

const schema = `
  CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, city INTEGER, score REAL);
  CREATE TABLE orders (id INTEGER PRIMARY KEY, person INTEGER REFERENCES people, amount INTEGER, note TEXT);
  CREATE TABLE log (person INTEGER, difference REAL);
  CREATE TRIGGER audit AFTER UPDATE ON people BEGIN INSERT INTO log VALUES (new.id, new.score - old.score); END;`;

const shopQueries = [
  "CREATE INDEX by_person ON orders (person, amount)",
  "SELECT city, count(*), avg(score), max(name), sum(vowels(name)) FROM people GROUP BY city ORDER BY 3 DESC",
  "SELECT name, sum(amount) AS total FROM people JOIN orders ON person = people.id GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 50",
  "SELECT id, rank() OVER (PARTITION BY city ORDER BY score), sum(score) OVER (ORDER BY id ROWS 5 PRECEDING) FROM people",
  "SELECT upper(note), printf('%8.3f', amount / 7.0) FROM orders WHERE note LIKE '%ver%n_' OR note GLOB 'ka*sun'",
  "WITH RECURSIVE c(n, x) AS (VALUES (1, 1) UNION ALL SELECT n + 1, (x * 31 + n) % 1000003 FROM c WHERE n < 20000) " +
    "SELECT sum(x), count(DISTINCT x % 977) FROM c",
  "SELECT json_group_array(json_object('on', date(2460000 + id), 'by', name)) FROM people WHERE id % 40 = 0",
  "UPDATE people SET score = score * 1.5 WHERE id IN (SELECT person FROM orders WHERE amount > 900)",
  "DELETE FROM orders WHERE amount % 3 = 0",
  "SELECT count(*), total(difference) FROM log",
  "VACUUM",
  "PRAGMA integrity_check",
];

function fillShop(database: Database, words: readonly string[]): void {
  const random = randomIntegers(3);
  database.exec(`${schema} BEGIN`);
  const person = database.prepare("INSERT INTO people VALUES (NULL, ?, ?, ?)");
  for (const word of words.slice(0, 2000)) person.run([word, random(40), random(100000) / 64]);
  const order = database.prepare("INSERT INTO orders VALUES (NULL, ?, ?, ?)");
  for (const word of words) order.run([1 + random(2000), random(1000), word]);
  person.free();
  order.free();
  database.exec("COMMIT");
}

const logQueries = [
  `CREATE TABLE requests AS SELECT line ->> 'time' AS time, line ->> 'client' AS client, line ->> 'path' AS path,
    line ->> 'status' AS status, line ->> 'seconds' AS seconds FROM lines`,
  "CREATE INDEX by_client ON requests (client)",
  "CREATE TABLE visits (path TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID",
  "INSERT INTO visits SELECT path, 1 FROM requests WHERE true ON CONFLICT DO UPDATE SET count = count + 1",
  "SELECT * FROM visits ORDER BY count DESC, path LIMIT 100",
  "SELECT strftime('%d %H', time), status, count(*), round(max(seconds), 1) FROM requests GROUP BY 1, 2",
  `SELECT client, path FROM requests AS failed WHERE status = 500
    AND EXISTS (SELECT 1 FROM requests WHERE client = failed.client AND time > failed.time)`,
  "SELECT client FROM requests WHERE instr(path, 'admin') EXCEPT SELECT client FROM requests WHERE seconds < 1",
  "SELECT CASE WHEN seconds < 1 THEN 'fast' ELSE 'slow' END, sum(count) FROM requests LEFT JOIN visits USING (path) GROUP BY 1",
  "DROP TABLE lines",
];

function fillLog(database: Database, lines: readonly string[]): void {
  database.exec("CREATE TABLE lines (line TEXT); BEGIN");
  const insert = database.prepare("INSERT INTO lines VALUES (?)");
  for (const line of lines) insert.run([line]);
  insert.free();
  database.exec("COMMIT");
}

export const sqlite = defineWorkload({
  name: "sql.js",
  language: "C",
  jobs: {
    training: "Imports a server's log from JSON, and reports on it",
    timing: "Fills two tables, then joins, groups, ranks, updates and vacuums",
  },
  file: "sql.js/dist/sql-wasm.wasm",
  async open(_, input) {
    const [fill, queries] = input === "training" ? [fillLog, logQueries] : [fillShop, shopQueries];
    const records = input === "training" ? serverLog(6000).split("\n") : prose(12000).split(/\s/);
    const sql = await requireFresh<() => Promise<{ Database: new () => Database }>>("sql.js/dist/sql-wasm.js")();
    return {
      async run() {
        const database = new sql.Database();
        database.create_function("vowels", (text) => text.replace(/[^aeiou]/g, "").length);
        fill(database, records);
        const answers = queries.map((query) => database.exec(query));
        const file = database.export();
        database.close();
        return Buffer.concat([Buffer.from(JSON.stringify(answers)), file]);
      },
    };
  },
});
