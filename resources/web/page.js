for (const section of document.querySelectorAll("section")) {
  const slider = section.querySelector("input");
  const show = (frame) => {
    for (const part of section.querySelectorAll("[data-frames]"))
      part.hidden = !part.dataset.frames.split(" ").includes(frame);
    if (!slider) return;
    slider.disabled = false;
    slider.value = Number(frame) <= Number(slider.max) ? frame : section.dataset.opening;
    slider.setAttribute("aria-valuetext", section.querySelector("output").innerText);
  };
  slider?.addEventListener("input", () => show(slider.value));
  for (const button of section.querySelectorAll("button"))
    button.addEventListener("click", () => {
      if (section.classList.replace("asking", "answered")) button.classList.add("given");
      show(button.dataset.shows ?? section.dataset.opening);
    });
}
