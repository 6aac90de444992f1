import { useState } from "preact/hooks";
import { Button } from "./controls/inputs.tsx";
import { Row, Stack } from "./controls/layout.tsx";
import { Results, Value } from "./controls/results.tsx";
import { callPython } from "./python/client.ts";
import { Diagnosis, Numbers, Scatter } from "./report/Findings.tsx";
import { Model } from "./report/Model.tsx";
import { Preview, ReadingOptions, Refusal } from "./report/Reading.tsx";
import { Source } from "./report/Source.tsx";
import type { Answer, Controls } from "./report/types.ts";
import { useAnswer } from "./report/useAnswer.ts";
import { useOwnTable } from "./report/useOwnTable.ts";
import { useQuestion } from "./report/useQuestion.ts";
import { saveFile } from "./shell/save.ts";

interface Data {
  /** Each shipped set's title and the columns that it opens with. The first is the example. */
  sets: Record<string, { title: string; y: number; x: number[] }>;
  example: Answer;
  most_points: number;
  /** The way from this page to the site's root. */
  root: string;
}

const NOTHING = new Uint8Array();

export default function YourData({ data }: { data: Data }) {
  const titles = Object.fromEntries(
    Object.entries(data.sets).map(([name, set]) => [name, set.title]),
  );
  const own = useOwnTable();
  const { question, change, pick } = useQuestion(data.sets, titles, own);
  const upload = question.shipped ? undefined : own.upload;
  const { answer, status, retry } = useAnswer(question, upload?.bytes ?? NOTHING, data.example);
  const [saveStatus, setSaveStatus] = useState("");

  const settled = question.y ? question : { ...question, y: answer.y ?? 0, x: answer.x ?? [] };
  const controls: Controls = {
    choices: settled,
    answer,
    change: (part) => change({ ...settled, ...part }),
  };
  const { report } = answer, at = question.at ?? answer.at ?? [];
  const faultyLine = Number(upload && answer.error?.match(/\bline (\d+)/)?.[1]) || undefined;

  async function saveRows() {
    const args = [upload?.bytes ?? NOTHING, JSON.stringify(settled)];
    const outcome = await callPython("rows", args, { status: setSaveStatus });
    setSaveStatus("failure" in outcome ? outcome.failure : "");
    // The mark at the start tells a spreadsheet that this is UTF-8.
    if ("value" in outcome) saveFile("fitted-rows.csv", `\ufeff${outcome.value}`);
  }

  return (
    <Stack>
      <Source sets={titles} current={question.shipped ?? ""} {...{ own, pick, faultyLine }} />
      {answer.columns.length > 0 && (question.y > 0 || !status) && <Model {...controls} />}
      {upload && <ReadingOptions {...controls} />}
      <div class="row python-status" role="status">
        {status}
        {retry && <Button onClick={retry}>Retry</Button>}
      </div>
      {answer.error && !status && <Refusal {...controls} />}
      {report && (
        <div class="stack report" aria-busy={Boolean(status)}>
          <h2>{report.title}</h2>
          <Scatter picture={report.pictures[0]} main />
          <p class="muted">
            <Value name="n" value={report.n} show=",d" /> rows fitted
            {report.n > data.most_points && ", of which the plots show a sample and the extremes"};
            {" "}
            <Value name="dropped" value={report.dropped} show=",d" /> dropped.{" "}
            {report.notes.join(" ")} {report.pictures[0].bands.length > 0 &&
              "The inner band is the 95% interval for the mean, and the outer one for a new row."}
          </p>
          {upload && <Preview report={report} />}
          <Results>{report.reading.map((sentence) => <p key={sentence}>{sentence}</p>)}</Results>
          <Numbers report={report} />
          <h2>Can you trust it?</h2>
          <Diagnosis report={report} root={data.root} />
          <h2>Predict</h2>
          <div class="text-fields">
            {report.x_names.map((name, i) => (
              <label key={name}>
                <span>at {name}</span>
                <input
                  type="text"
                  value={at[i]}
                  onInput={(event) =>
                    controls.change({
                      at: Object.assign([...at], { [i]: event.currentTarget.value }),
                    })}
                />
              </label>
            ))}
          </div>
          <Results>
            <p class="prediction">{answer.prediction}</p>
          </Results>
          <h2>Take it with you</h2>
          <pre class="code" tabIndex={0}>{report.code}</pre>
          <Row>
            <button
              type="button"
              class="button"
              data-leaves-page
              onClick={() => saveFile("fit.py", `${report.code}\n`)}
            >
              Save the Python
            </button>
            <button type="button" class="button" data-leaves-page onClick={saveRows}>
              Save the fitted rows
            </button>
            <span role="status">{saveStatus}</span>
          </Row>
        </div>
      )}
    </Stack>
  );
}
