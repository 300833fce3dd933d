import { useEffectEvent, useLayoutEffect } from "react";

/** Listens from before the first paint, so that no key pressed at the sight of a page is missed. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  handle: (event: WindowEventMap[Type]) => void,
) {
  const onEvent = useEffectEvent(handle);
  useLayoutEffect(() => {
    const listener = (event: WindowEventMap[Type]) => onEvent(event);
    window.addEventListener(type, listener);
    return () => window.removeEventListener(type, listener);
  }, [type]);
}
