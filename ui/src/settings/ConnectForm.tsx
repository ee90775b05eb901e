/** Nothing here reaches an address until a button is pressed. */

import { useState } from "react";
import { failureText, plural } from "../format";
import { Field } from "../parts/Field";
import { Notice } from "../parts/Notice";
import { useFetched } from "../parts/useFetched";
import { Working } from "../parts/Working";
import type { SettingsView } from "../types/SettingsView";
import { ask, tell } from "./commands";

const OTHER = "Another address";

type Outcome = { state: "working" | "done" | "failed"; text: string };

interface Props {
  settings: SettingsView;
  onChanged: (settings: SettingsView) => void;
}

export function ConnectForm({ settings: { presets, connected, key: keyKept }, onChanged }: Props) {
  const [provider, setProvider] = useState(
    connected ? (presets.find(({ url }) => url === connected.url)?.name ?? OTHER) : "",
  );
  const [url, setUrl] = useState(connected?.url ?? "");
  const [typedKey, setKey] = useState("");
  const [model, setModel] = useState(connected?.model ?? "");
  const [models, setModels] = useState<string[]>([]);
  const [secondOpinion, setSecondOpinion] = useState(connected?.secondOpinion ?? false);
  const [outcome, setOutcome] = useState<Outcome>();
  // What would be sent to this very address: null for one on this computer.
  const { value: notice, failure } = useFetched(() => ask({ type: "notice", url }, "notice"), [url]);
  const key = typedKey.trim() || null;
  const keyIsKept = keyKept !== null && url === connected?.url;
  const needsKey = presets.some((preset) => preset.name === provider && preset.needsKey);
  const known = notice !== undefined;
  const reachable = known && (!needsKey || keyIsKept || key !== null);
  const complete = reachable && model.trim() !== "";

  /** A key and a list of models belong to the address that they were given for. */
  function moveTo(address: string) {
    setUrl(address);
    setKey("");
    setModels([]);
    setOutcome(undefined);
  }

  function choose(name: string) {
    setProvider(name);
    setModel("");
    moveTo(presets.find((preset) => preset.name === name)?.url ?? "");
  }

  const attempt = (text: string, task: () => Promise<string>) => () => {
    setOutcome({ state: "working", text });
    task().then(
      (text) => setOutcome({ state: "done", text }),
      (thrown) => setOutcome({ state: "failed", text: failureText(thrown) }),
    );
  };
  const list = attempt("Asking for its models", async () => {
    const found = await ask({ type: "models", url, key }, "models");
    setModels(found);
    if (found.length === 1 && found[0]) setModel(found[0]);
    return `It offers ${plural(found.length, "model")}.`;
  });
  const test = attempt("Testing, with none of your data", async () => {
    await tell({ type: "test", url, key, model: model.trim() });
    return "It works.";
  });
  const connect = attempt("Connecting", async () => {
    onChanged(await ask({ type: "connect", url, key, model: model.trim(), secondOpinion }, "settings"));
    return "Saved.";
  });
  const disconnect = attempt("Disconnecting", async () => {
    onChanged(await ask({ type: "disconnect" }, "settings"));
    return "Disconnected.";
  });

  return (
    <fieldset className="connect stack" disabled={outcome?.state === "working"}>
      <Field label="Provider">
        {(id) => (
          <select id={id} value={provider} onChange={(event) => choose(event.target.value)}>
            {!connected && <option value="">None: the built-in analyst</option>}
            {[...presets.map((preset) => preset.name), OTHER].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </Field>
      {provider !== "" && (
        <>
          <div className="connect-pair">
            <Field label="Address" hint={url && failure}>
              {(id) => (
                <input id={id} spellCheck={false} value={url} onChange={(event) => moveTo(event.target.value)} />
              )}
            </Field>
            <Field label={needsKey ? "Key" : "Key, if it needs one"}>
              {(id) => (
                <input
                  id={id}
                  type="password"
                  autoComplete="off"
                  placeholder={keyIsKept ? "Kept from before" : undefined}
                  value={typedKey}
                  onChange={(event) => setKey(event.target.value)}
                />
              )}
            </Field>
          </div>
          <Field label="Model name">
            {(id) => (
              <div className="row connect-model">
                {models.length > 0 ? (
                  <select id={id} value={model} onChange={(event) => setModel(event.target.value)}>
                    {[...new Set([model, ...models])].toSorted().map((name) => (
                      <option key={name} value={name}>
                        {name || "Choose one"}
                      </option>
                    ))}
                  </select>
                ) : (
                  <input id={id} spellCheck={false} value={model} onChange={(event) => setModel(event.target.value)} />
                )}
                <button type="button" disabled={!reachable} onClick={list}>
                  List its models
                </button>
              </div>
            )}
          </Field>
          <label className="row">
            <input
              type="checkbox"
              checked={secondOpinion}
              onChange={(event) => setSecondOpinion(event.target.checked)}
            />
            Get a second opinion on each answer <span className="muted">(slower)</span>
          </label>
          {known && <Notice tone="info" text={notice ?? "This address is on your own computer."} />}
          {outcome?.state === "working" && <Working progress={{ text: outcome.text, fraction: null }} />}
          {outcome?.state === "failed" && <Notice tone="problem" text={outcome.text} />}
          {outcome?.state === "done" && (
            <p className="connect-done" role="status">
              {outcome.text}
            </p>
          )}
          <footer className="row">
            {connected && (
              <button type="button" className="quiet danger" onClick={disconnect}>
                Disconnect
              </button>
            )}
            <button type="button" disabled={!complete} onClick={test}>
              Test the connection
            </button>
            <button type="button" className="primary" disabled={!complete} onClick={connect}>
              {connected ? "Save" : "Connect"}
            </button>
          </footer>
        </>
      )}
    </fieldset>
  );
}
