// The bundler gives such a file as its text.
declare module "*.html" {
  const text: string;
  export default text;
}
