// Compares each package's public API with its report in `api/`. With `--update`, rewrites the reports.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { type PublishedPackage, publishedPackages, repositoryRoot } from "../packages.js";

function hasChanged({ folder }: PublishedPackage, scratch: string, update: boolean): boolean {
  const entry = join(folder, "dist", "index.d.ts");
  const quiet = { default: { logLevel: ExtractorLogLevel.None } };
  const compilerOptions = { target: "es2023", module: "nodenext", types: [], strict: true, skipLibCheck: true };
  const config = ExtractorConfig.prepare({
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      newlineKind: "lf",
      apiReport: {
        enabled: true,
        reportFileName: basename(folder),
        reportFolder: join(repositoryRoot, "api"),
        reportTempFolder: scratch,
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: quiet, tsdocMessageReporting: quiet },
    },
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, "package.json"),
  });
  const { apiReportChanged, errorCount } = Extractor.invoke(config, {
    localBuild: update,
    messageCallback: (message) => {
      message.handled = message.logLevel !== ExtractorLogLevel.Error;
    },
  });
  if (errorCount > 0) throw new Error(`could not read the API of ${folder}`);
  return apiReportChanged;
}

const update = process.argv.includes("--update");
const scratch = mkdtempSync(join(tmpdir(), "reknit-api-"));
const changed = publishedPackages()
  .filter((each) => hasChanged(each, scratch, update))
  .map(({ name }) => name);
rmSync(scratch, { recursive: true });
if (changed.length === 0) console.log("The public API matches its reports.");
else
  console.log(
    `The public API of ${changed.join(", ")} changed. ${update ? "Review" : "Run `npm run check:api -- --update`, and review"} the diff of api/.`,
  );
process.exitCode = changed.length === 0 || update ? 0 : 1;
