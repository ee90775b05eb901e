import { request, unwrap } from "../engine";
import { useStore } from "../state/store";
import type { SettingsAction } from "../types/SettingsAction";

export const openSettings = () => useStore.setState({ settingsOpen: true });

export const tell = (action: SettingsAction) => request({ type: "settings", action }, "settings");

export async function ask<Kind extends "settings" | "notice" | "models">(action: SettingsAction, kind: Kind) {
  return unwrap(await tell(action), kind);
}
