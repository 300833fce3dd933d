import { useRef } from "react";
import { Button, type ButtonProps } from "./Button";

interface Props extends ButtonProps {
  accept?: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

export function FileButton({ accept, multiple, onFiles, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          // Otherwise choosing the same file again, after mending it, would not count as a change.
          target.value = "";
        }}
      />
    </>
  );
}
