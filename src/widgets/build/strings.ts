// Lists the text in the widgets' source that has a digit and that a reader could meet.
import { parse } from "@babel/parser";
import { exchange } from "./exchange.ts";

// deno-lint-ignore no-explicit-any
type Node = any;

const READ_ATTRIBUTES =
  /^(alt|title|label|placeholder|value|children|aria-(label|valuetext|description))$/;
const READ_KEYS = /^(alt|title|label|text|ariaLabel)$/;
const SENTENCE = /\p{L}{3}[.,:]? |[ ]\p{L}{3}/u;
// These hand a value straight on to whatever holds them.
const TRANSPARENT =
  /^(JSXExpressionContainer|ConditionalExpression|LogicalExpression|ParenthesizedExpression)$/;

function* strings(node: Node, isRead: boolean): Generator<[line: number, text: string]> {
  const isText = /^(JSXText|StringLiteral|TemplateLiteral)$/.test(node.type);
  if (isText || (node.type === "NumericLiteral" && isRead)) {
    const text = node.quasis?.map((part: Node) => part.value.cooked).join("□") ?? `${node.value}`;
    const line = node.loc.start.line + text.split(/\d/)[0].split("\n").length - 1;
    if (/\d/.test(text) && (isRead || SENTENCE.test(text))) yield [line, text];
  }
  const isIndex = /^su[bp]$/.test(node.openingElement?.name.name);
  if (isIndex || node.type === "ImportDeclaration" || node.name?.name === "style") return;
  for (const [key, member] of Object.entries(node)) {
    const reads = node.type === "JSXAttribute"
      ? READ_ATTRIBUTES.test(node.name.name)
      : node.type === "ObjectProperty"
      ? key === "value" && READ_KEYS.test(node.key.name)
      : key === "children" ||
        (isRead && key !== "test" && (TRANSPARENT.test(node.type) || node.operator === "+") &&
          (node.operator !== "+" || (member as Node)?.type !== "NumericLiteral"));
    for (const child of [member].flat() as Node[]) {
      if (child?.type && !key.endsWith("omments")) yield* strings(child, reads);
    }
  }
}

await exchange((files: string[]) =>
  files.flatMap((file) => {
    const plugins = file.endsWith("x") ? ["typescript", "jsx"] as const : ["typescript"] as const;
    try {
      const tree = parse(Deno.readTextFileSync(file), {
        sourceType: "module",
        plugins: [...plugins],
      });
      return [...strings(tree.program, false)].map((found) => [file, ...found]);
    } catch {
      return []; // The bundler reports a syntax error, with its place.
    }
  })
);
