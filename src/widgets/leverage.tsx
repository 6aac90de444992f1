import { Handle } from "./chart/Handle.tsx";
import { LineLabel } from "./chart/Label.tsx";
import { Dots, Gaps, Lines } from "./chart/marks.tsx";
import { Plot } from "./chart/Plot.tsx";
import { Button } from "./controls/inputs.tsx";
import { Row, Stack, Stage } from "./controls/layout.tsx";
import { Reading, Readout, Readouts, Results } from "./controls/results.tsx";
import { heightAt } from "./maths/line.ts";
import { influenceOf } from "./parts/influence.ts";
import { useNumber } from "./shell/state.ts";

interface Data {
  x: number[];
  y: number[];
  /** Places worth trying; the point opens at the first. */
  places: { name: string; x: number; y: number }[];
}

/** Past the point's reach, to leave room for the lines' names. */
const RIGHT_EDGE = 16.5;

export default function Leverage({ data }: { data: Data }) {
  const x = useNumber("x", data.places[0].x, { min: 0, max: 14, step: 0.1 });
  const y = useNumber("y", data.places[0].y, { min: -2, max: 14, step: 0.1 });

  const influence = influenceOf(data.x, data.y, x.value, y.value);
  const { before, after, leverage, distance, reading } = influence;
  const [upper, lower] = heightAt(after, RIGHT_EDGE) > heightAt(before, RIGHT_EDGE)
    ? ["above", "below"] as const
    : ["below", "above"] as const;

  return (
    <Stage>
      <Plot
        x={{ domain: [0, RIGHT_EDGE], label: "x" }}
        y={{ domain: [-2, 14], label: "y" }}
        alt="The five points and a sixth that moves, with the lines fitted with and without it."
      >
        <Lines lines={[before]} role="muted" size={1.5} dashed />
        <Gaps x={[x.value]} y={[y.value]} line={after} />
        <Lines lines={[after]} />
        <Dots x={data.x} y={data.y} size={9} />
        <LineLabel line={before} role="muted" side={lower}>without it</LineLabel>
        <LineLabel line={after} side={upper}>with it</LineLabel>
        <Handle x={x} y={y} role="error" label="The sixth point" />
      </Plot>
      <Stack>
        <Row>
          {data.places.map((place) => (
            <Button key={place.name} onClick={() => (x.set(place.x), y.set(place.y))}>
              {place.name}
            </Button>
          ))}
        </Row>
        <Results>
          <Readouts>
            <Readout
              label="Slope without it"
              name="slope_without"
              value={before.slope}
              show=".4f"
            />
            <Readout label="Slope with it" name="slope" value={after.slope} show=".4f" role="fit" />
            <Readout label="Leverage" name="leverage" value={leverage} show=".2f" />
            <Readout label="Cook’s distance" name="cooks_distance" value={distance} show=".2f" />
          </Readouts>
          <Reading lines={4}>{reading}</Reading>
        </Results>
      </Stack>
    </Stage>
  );
}
