import * as esbuild from "esbuild";
import { exchange } from "./exchange.ts";

type Part = [kind: "widget" | "interactive" | "enhance", name: string];

interface Request {
  pages: Record<string, Part[]>;
  later: string[];
  styles: string[];
}

const WIDGETS = `${import.meta.dirname}/..`;

/** A page gets one script with its own parts alone: one request, and nothing unused. */
function entry(parts: Part[]): string {
  return parts.map(([kind, name], index) =>
    kind !== "enhance"
      ? `import { mount as mount${index} } from "./shell/mount.tsx";
         import View${index} from "./${kind === "widget" ? name : "chart/Interactive"}.tsx";
         mount${index}("${name}", View${index});`
      : `import enhance${index} from "./enhance/${name}.ts";
         document.querySelectorAll('[data-enhance="${name}"]').forEach(enhance${index});`
  ).join("\n");
}

async function bundle(contents: string, loader: "ts" | "css"): Promise<string> {
  const { outputFiles } = await esbuild.build({
    stdin: { contents, loader, resolveDir: WIDGETS },
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    format: "esm",
    target: ["chrome111", "firefox115", "safari16.4"],
    jsx: "automatic",
    jsxImportSource: "preact",
    external: ["fonts/*"],
    legalComments: "none",
    logLevel: "silent",
  });
  // Every browser that we target reads woff2, so the site ships no other format.
  return outputFiles[0].text.replace(/,url\([^)]+\.(woff|ttf)\) ?format\([^)]+\)/g, "");
}

await exchange(async ({ pages, later, styles }: Request) => {
  const sheet = styles.map((path) => `@import ${JSON.stringify(path)};`).join("\n");
  try {
    return Object.fromEntries(
      await Promise.all([
        bundle(sheet, "css").then((text) => ["site.css", text]),
        ...later.map(async (
          name,
        ) => [`${name}.js`, await bundle(`export * from "./${name}.ts";`, "ts")]),
        ...Object.entries(pages).map(async (
          [name, parts],
        ) => [name, await bundle(entry(parts), "ts")]),
      ]),
    );
  } catch (error) {
    console.error((error as Error).message);
    Deno.exit(1);
  } finally {
    await esbuild.stop();
  }
});
