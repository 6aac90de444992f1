import type { ComponentType } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { keepInAddress } from "./address.ts";
import { settingsIn, withSettings } from "./link.ts";
import { type Settings, Store } from "./state.ts";

export type View = ComponentType<{ data: never }>;

/** What every widget shares: its settings, Reset, and a link to the present state. */
export function Shell({ name, View, data }: { name: string; View: View; data: never }) {
  const [settings, setSettings] = useState<Settings>({});
  const [ready, setReady] = useState(false);
  const [resets, setResets] = useState(0);
  const [notice, setNotice] = useState("");
  const latest = useRef(settings), leftOut = useRef("");

  function show(next: Settings) {
    setSettings(latest.current = next);
    setNotice("");
  }

  useLayoutEffect(() => {
    const followAddress = () => show(settingsIn(location.href, name));
    followAddress();
    addEventListener("popstate", followAddress);
    setReady(true);
  }, []);

  function replace(next: Settings) {
    show(next);
    keepInAddress(name, next);
  }

  function write(key: string, text: string) {
    if (latest.current[key] !== text) replace({ ...latest.current, [key]: text });
  }

  async function share() {
    const link = withSettings(location.href, name, settings);
    link.hash = `widget-${name}`;
    history.replaceState(null, "", link);
    const caveat = leftOut.current && `, without ${leftOut.current}`;
    try {
      await navigator.clipboard.writeText(link.href);
      setNotice(`Link copied${caveat}`);
    } catch {
      setNotice(`Link is in the address bar${caveat}`);
    }
  }

  // The form stops the browser from putting old values back into the controls behind our back.
  return (
    <form autocomplete="off" noValidate onSubmit={(event) => event.preventDefault()}>
      <fieldset class="widget" disabled={!ready}>
        <Store.Provider value={{ settings, write, clear: () => replace({}), leftOut }}>
          <View key={resets} data={data} />
        </Store.Provider>
        <div class="widget-footer">
          <span class="without-script">Turn on JavaScript to move this picture.</span>
          <span role="status">{notice}</span>
          <button type="button" onClick={share}>Copy link</button>
          <button type="button" onClick={() => (replace({}), setResets(resets + 1))}>Reset</button>
        </div>
      </fieldset>
    </form>
  );
}
