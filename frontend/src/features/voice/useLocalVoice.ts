import { useEffect, useSyncExternalStore } from "react";

const synthesis = "speechSynthesis" in window ? window.speechSynthesis : undefined;

function subscribe(listener: () => void) {
  synthesis?.addEventListener("voiceschanged", listener);
  return () => synthesis?.removeEventListener("voiceschanged", listener);
}

/** A browser's other voices send the text to its maker, so only one that runs on this machine will do. */
function localVoice(): SpeechSynthesisVoice | undefined {
  const local = synthesis?.getVoices().filter((voice) => voice.localService) ?? [];
  return local.find((voice) => voice.default) ?? local.find((voice) => voice.lang.startsWith("en")) ?? local[0];
}

/** A function that speaks, or nothing when the browser has no local voice. */
export function useLocalVoice(): ((text: string) => void) | undefined {
  const available = useSyncExternalStore(subscribe, () => localVoice() !== undefined);
  useEffect(() => () => synthesis?.cancel(), []);

  function speak(text: string) {
    const voice = localVoice();
    if (!voice) return;
    synthesis?.cancel();
    synthesis?.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice }));
  }

  return available ? speak : undefined;
}
