export function FileButton({ label, take }: { label: string; take(file: File): Promise<void> }) {
  return (
    <label class="button file">
      <span>{label}</span>
      <input
        type="file"
        data-leaves-page
        onChange={async ({ currentTarget: input }) => {
          if (input.files?.length) await take(input.files[0]);
          input.value = ""; // So that the same file, once mended, can be chosen again.
        }}
      />
    </label>
  );
}
