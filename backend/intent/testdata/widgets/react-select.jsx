import Select from "react-select";
import AsyncSelect from "react-select/async";
import { countries, mount, useModel } from "./shared.jsx";

const options = countries.map((label) => ({ label, value: label }));
const search = (text) => fetch("/send?ms=200").then(() => options.filter(({ label }) => label.includes(text)));

function Form() {
  const [model, set] = useModel({ country: null, markets: [options[0]], origin: null, port: null });
  const field = (key) => ({ inputId: key, value: model[key], onChange: (value) => set(key, value) });
  return (
    <>
      <label htmlFor="country">Country</label>
      <Select {...field("country")} options={options} menuPortalTarget={document.body} />
      <label htmlFor="markets">Markets</label>
      <Select {...field("markets")} options={options} isMulti />
      <label htmlFor="origin">Origin</label>
      <AsyncSelect {...field("origin")} loadOptions={search} />
      <label htmlFor="port">Port</label>
      <Select {...field("port")} options={options} isSearchable={false} />
    </>
  );
}

mount(<Form />);
