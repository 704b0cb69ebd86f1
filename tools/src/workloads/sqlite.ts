import { prose, randomIntegers } from "./inputs.js";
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

const queries = [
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

function fill(database: Database): void {
  const random = randomIntegers(3);
  const words = prose(12000).split(/\s/);
  database.exec(`${schema} BEGIN`);
  const person = database.prepare("INSERT INTO people VALUES (NULL, ?, ?, ?)");
  for (const word of words.slice(0, 2000)) person.run([word, random(40), random(100000) / 64]);
  const order = database.prepare("INSERT INTO orders VALUES (NULL, ?, ?, ?)");
  for (const word of words) order.run([1 + random(2000), random(1000), word]);
  person.free();
  order.free();
  database.exec("COMMIT");
}

export const sqlite = defineWorkload({
  name: "sql.js",
  description: "Fills two tables, then joins, groups, ranks, updates and vacuums",
  file: "sql.js/dist/sql-wasm.wasm",
  async open() {
    const sql = await requireFresh<() => Promise<{ Database: new () => Database }>>("sql.js/dist/sql-wasm.js")();
    return {
      async run() {
        const database = new sql.Database();
        database.create_function("vowels", (text) => text.replace(/[^aeiou]/g, "").length);
        fill(database);
        const answers = queries.map((query) => database.exec(query));
        const file = database.export();
        database.close();
        return Buffer.concat([Buffer.from(JSON.stringify(answers)), file]);
      },
    };
  },
});
