import { useState } from "react";
import { Dialog } from "../parts/Dialog";
import { Notice } from "../parts/Notice";
import { Segments } from "../parts/Segments";
import { useFetched } from "../parts/useFetched";
import { usePlace } from "../state/place";
import { useStore } from "../state/store";
import { openAnalysis } from "../state/work";
import { THEMES } from "../theme";
import type { KeyKept } from "../types/KeyKept";
import type { SettingsView } from "../types/SettingsView";
import { ConnectForm } from "./ConnectForm";
import { ask } from "./commands";
import "./settings.css";

const KEY_KEPT: Record<KeyKept, string> = {
  keychain: "The key is in this computer’s keychain.",
  memory: "This computer has no keychain, so the key is forgotten when Workings closes.",
  environment: "The key comes from WORKINGS_API_KEY.",
};

function close() {
  useStore.setState({ settingsOpen: false });
  // The open analysis says who answers in it, which may have changed.
  const { current } = useStore.getState();
  if (current) void openAnalysis(current);
}

export function Settings() {
  const theme = usePlace((place) => place.theme);
  const { value: opened, failure } = useFetched(() => ask({ type: "show" }, "settings"));
  const [changed, setChanged] = useState<SettingsView>();
  const settings = changed ?? opened;
  return (
    <Dialog title="Settings" onClose={close}>
      <div className="setting">
        <h3>Appearance</h3>
        <Segments
          label="Appearance"
          choices={THEMES}
          chosen={theme}
          onChoose={(theme) => usePlace.setState({ theme })}
        />
      </div>
      <h3>AI model</h3>
      {failure && <Notice tone="problem" text={failure} />}
      {settings && <Standing settings={settings} />}
      {settings && !settings.fromEnvironment && (
        <ConnectForm key={JSON.stringify(settings)} settings={settings} onChanged={setChanged} />
      )}
    </Dialog>
  );
}

function Standing({ settings: { connected, key, fromEnvironment } }: { settings: SettingsView }) {
  if (!connected) {
    return (
      <p className="fine-print">
        You do not need one: the built-in analyst works offline. With a model, from an online service or on this
        computer, you can ask questions of any kind, in any words.
      </p>
    );
  }
  return (
    <p className="connected" role="status">
      <strong>Connected to {connected.model}</strong> at {connected.url}. {key && KEY_KEPT[key]}{" "}
      {fromEnvironment && "WORKINGS_BASE_URL sets this, so it cannot be changed here."}
    </p>
  );
}
