// npm accepts provenance only if a package's `repository` names the one that built it. The release workflow runs this
// just before it publishes, so a fork or a moved repository needs no edit.
import { readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { publishedPackages, repositoryRoot } from "../packages.js";

const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
if (!server || !name) throw new Error("GITHUB_SERVER_URL and GITHUB_REPOSITORY must be set, as they are in a workflow");
for (const { folder } of publishedPackages()) {
  const path = join(folder, "package.json");
  const repository = { type: "git", url: `git+${server}/${name}.git`, directory: relative(repositoryRoot, folder) };
  writeFileSync(path, `${JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), repository }, null, 2)}\n`);
}
