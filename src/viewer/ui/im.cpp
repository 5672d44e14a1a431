#include "viewer/ui/im.h"

#include "viewer/ui/theme.h"

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

namespace {

const ImGuiKey keys[MOTE_IM_KEY_COUNT] = {
    ImGuiKey_Tab,    ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_Home,   ImGuiKey_End,
    ImGuiKey_Delete, ImGuiKey_Backspace, ImGuiKey_Enter,      ImGuiKey_Escape, ImGuiKey_A,
    ImGuiKey_C,      ImGuiKey_V,         ImGuiKey_X,          ImGuiKey_Z};

const float font_ems[MOTE_FONT_COUNT] = {13.25f, 13.25f, 11.55f, 12}; // points
float font_points[MOTE_FONT_COUNT];                                   // of a line

ImFontGlyphRangesBuilder shown;
ImVector<ImWchar> ranges, new_characters;

const char *noted(const char *text) {
  for (const char *at = text; *at;) {
    unsigned character = (unsigned char)*at;
    at += character < 0x80 ? 1 : ImMax(ImTextCharFromUtf8(&character, at, nullptr), 1);
    if (character > 0xff && !shown.GetBit(character)) {
      shown.SetBit(character);
      new_characters.push_back((ImWchar)character);
    }
  }
  return text;
}

// From 1.92 a font is sized in whole points, and its glyphs are made as they are needed, for the
// screen's density. Before that it is sized in pixels, and all of its glyphs are made at once.
#define FONTS_ARE_LAZY (IMGUI_VERSION_NUM >= 19200)

// Returns the height of its line, in points.
float add_font(const mote_font_file &file, float em, float scale, bool fills_gaps) {
  ImFontAtlas *atlas = ImGui::GetIO().Fonts;
  ImFontConfig config;
  float units = FONTS_ARE_LAZY ? 1 : scale; // to a point
  config.SizePixels = file.data ? ImFloor(em * file.line * units + 0.5f) : 13 * units;
  config.OversampleH = scale < 2 ? 3 : 1;
  config.RasterizerMultiply = scale < 2 ? 1.15f : 1.0f;
  config.MergeMode = fills_gaps;
  config.FontNo = (decltype(config.FontNo))file.index;
  config.FontDataOwnedByAtlas = !file.data;
  if (file.data) {
    atlas->AddFontFromMemoryTTF(const_cast<void *>(file.data), (int)file.size, config.SizePixels,
                                &config, ranges.Data);
  } else {
    atlas->AddFontDefault(&config);
  }
  return config.SizePixels / units;
}

void add_fonts(const mote_font_file *files, size_t count, float scale) {
  for (int font = 0; font < MOTE_FONT_COUNT; font++) {
    font_points[font] = add_font(files[font], font_ems[font], scale, false);
    for (size_t other = MOTE_FONT_COUNT; other < count; other++) {
      add_font(files[other], font_ems[font], scale, true);
    }
  }
}

ImVec2 vec(mote_point point) { return {point.x, point.y}; }
ImVec2 low(mote_rect rect) { return {rect.x, rect.y}; }
ImVec2 high(mote_rect rect) { return {rect.x + rect.width, rect.y + rect.height}; }
ImU32 ink(uint32_t c) { return IM_COL32(c >> 24, (c >> 16) & 255, (c >> 8) & 255, c & 255); }
ImFont *face(mote_font font) { return ImGui::GetIO().Fonts->Fonts[font]; }

// Edges are smoothed over one pixel, which is less than a point on a dense screen.
ImDrawList *canvas() {
  ImDrawList *list = ImGui::GetWindowDrawList();
  list->_FringeScale = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
  return list;
}

// Dear ImGui owns the text of an active entry, and lets it be changed only from this callback.
struct {
  size_t caret, start, end;
  char replacement[260];
  bool selects;
  int selection[2];
} typed;

// The member has had two names.
template <class State> auto scroll_of(State &state) -> decltype((state.ScrollX)) {
  return state.ScrollX;
}
template <class State> auto scroll_of(State &state) -> decltype((state.Scroll.x)) {
  return state.Scroll.x;
}

// The first place at or after this byte where a character starts.
int boundary(const ImGuiInputTextCallbackData *data, int at) {
  at = ImClamp(at, 0, data->BufTextLen);
  while (((unsigned char)data->Buf[at] & 0xc0) == 0x80) {
    at++;
  }
  return at;
}

int attend_entry(ImGuiInputTextCallbackData *data) {
  if (typed.replacement[0] && typed.end <= (size_t)data->BufTextLen) {
    data->DeleteChars((int)typed.start, (int)(typed.end - typed.start));
    data->CursorPos = (int)typed.start;
    data->InsertChars(data->CursorPos, typed.replacement);
  }
  typed.replacement[0] = '\0';
  if (typed.selects) {
    data->SelectionStart = boundary(data, typed.selection[0]);
    data->SelectionEnd = data->CursorPos = boundary(data, typed.selection[1]);
    scroll_of(GImGui->InputTextState) = 0;
    GImGui->InputTextState.CursorFollow = true;
  }
  typed.caret = (size_t)data->CursorPos;
  return 0;
}

void apply_theme(ImGuiStyle &style) {
  const struct {
    ImGuiCol slot;
    uint32_t color;
  } colors[] = {{ImGuiCol_Text, MOTE_INK_TEXT},
                {ImGuiCol_PopupBg, MOTE_INK_POPUP},
                {ImGuiCol_Border, MOTE_INK_BORDER},
                {ImGuiCol_FrameBg, 0},
                {ImGuiCol_NavHighlight, 0},
                {ImGuiCol_TextSelectedBg, MOTE_INK_ACCENT_FILL},
                {ImGuiCol_ScrollbarBg, 0},
                {ImGuiCol_ScrollbarGrab, MOTE_INK_BORDER},
                {ImGuiCol_ScrollbarGrabHovered, MOTE_INK_DISABLED},
                {ImGuiCol_ScrollbarGrabActive, MOTE_INK_FAINT}};
  for (const auto &entry : colors) {
    style.Colors[entry.slot] = ImGui::ColorConvertU32ToFloat4(ink(entry.color));
  }
  style.WindowPadding = {8, 8};
  style.WindowMinSize = {1, 1};
  style.ItemSpacing = {0, 0};
  style.WindowBorderSize = 0;
  style.PopupRounding = style.WindowRounding = 6;
  style.ScrollbarSize = 9;
  style.AntiAliasedLinesUseTex = false;
}

#if IMGUI_VERSION_NUM >= 18900
ImGuiKey key_code(ImGuiKey key) { return key; }

void feed(ImGuiIO &io, const mote_im_input &input) {
  io.ConfigInputTrickleEventQueue = false;
  io.AddMousePosEvent(input.pointer.x, input.pointer.y);
  io.AddMouseWheelEvent(0, input.wheel);
  for (int i = 0; i < MOTE_BUTTON_COUNT; i++) {
    io.AddMouseButtonEvent(i, input.buttons[i]);
  }
  io.AddKeyEvent(ImGuiMod_Ctrl, input.control);
  io.AddKeyEvent(ImGuiMod_Shift, input.shift);
  for (int i = 1; i < MOTE_IM_KEY_COUNT; i++) {
    io.AddKeyEvent(keys[i], input.key == i);
  }
}
#else
int key_code(ImGuiKey key) { return ImGui::GetKeyIndex(key); }

void feed(ImGuiIO &io, const mote_im_input &input) {
  io.MousePos = vec(input.pointer);
  io.MouseWheel = input.wheel;
  for (int i = 0; i < MOTE_BUTTON_COUNT; i++) {
    io.MouseDown[i] = input.buttons[i];
  }
  io.KeyCtrl = input.control;
  io.KeyShift = input.shift;
  for (int i = 1; i < MOTE_IM_KEY_COUNT; i++) {
    io.KeyMap[keys[i]] = i;
    io.KeysDown[i] = input.key == i;
  }
}
#endif

} // namespace

bool mote_im_create(const char *glsl_version, const char *(*get_clipboard)(void *),
                    void (*set_clipboard)(void *, const char *)) {
  ImGui::CreateContext();
  ImGuiIO &io = ImGui::GetIO();
  io.IniFilename = io.LogFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;
  io.ConfigMacOSXBehaviors = false;
  io.GetClipboardTextFn = get_clipboard;
  io.SetClipboardTextFn = set_clipboard;
#if IMGUI_VERSION_NUM >= 19120
  io.ConfigDebugHighlightIdConflicts = false; // a popup meant for programmers
#endif
  apply_theme(ImGui::GetStyle());
  if (!ImGui_ImplOpenGL3_Init(glsl_version)) {
    ImGui::DestroyContext();
    return false;
  }
  return true;
}

void mote_im_destroy(void) {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void mote_im_drop_graphics(void) { ImGui_ImplOpenGL3_DestroyDeviceObjects(); }

#if FONTS_ARE_LAZY
void mote_im_set_fonts(const mote_font_file *files, size_t count, float scale) {
  ImFontAtlas *atlas = ImGui::GetIO().Fonts;
  add_fonts(files, count, scale);
  while (atlas->Fonts.Size > MOTE_FONT_COUNT) { // only now, since it must never have none
    atlas->RemoveFont(atlas->Fonts[0]);
  }
  for (ImFont *font : atlas->Fonts) {
    font->CurrentRasterizerDensity = scale; // it sets this itself only for a font that is pushed
  }
}
#else
void mote_im_set_fonts(const mote_font_file *files, size_t count, float scale) {
  ImGuiIO &io = ImGui::GetIO();
  ImGui_ImplOpenGL3_NewFrame(); // which makes the other GL objects, the first time
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  io.Fonts->Clear();
  ranges.clear();
  shown.AddRanges(io.Fonts->GetGlyphRangesDefault());
  shown.BuildRanges(&ranges);
  add_fonts(files, count, scale);
  io.FontGlobalScale = 1 / scale;
  ImGui_ImplOpenGL3_CreateFontsTexture();
}
#endif

bool mote_im_has_new_characters(void) { return !new_characters.empty(); }

uint32_t mote_im_new_character(void) {
  if (new_characters.empty()) {
    return 0;
  }
  uint32_t character = new_characters.back();
  new_characters.pop_back();
  return character;
}

void mote_im_begin_frame(const mote_im_input *input) {
  ImGuiIO &io = ImGui::GetIO();
  io.DisplaySize = {input->width, input->height};
  io.DisplayFramebufferScale = {input->scale, input->scale};
  io.DeltaTime = ImMax(input->seconds, 1e-4f);
  feed(io, *input);
  io.AddInputCharactersUTF8(input->typed);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void mote_im_end_frame(void) {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool mote_im_is_typing(void) { return GImGui->WantTextInputNextFrame == 1; }

void mote_im_copy(const char *text) { ImGui::SetClipboardText(text); }

void mote_im_panel_begin(const char *id, mote_rect rect, float padding, bool scrolls) {
  ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                           ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                           ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing |
                           ImGuiWindowFlags_NoBringToFrontOnFocus;
  if (!scrolls) {
    flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  }
  ImGui::SetNextWindowPos(low(rect));
  ImGui::SetNextWindowSize({ImMax(rect.width, 1.0f), ImMax(rect.height, 1.0f)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(padding, scrolls ? 2 : 0));
  ImGui::Begin(id, nullptr, flags);
  ImGui::PopStyleVar();
  ImGui::PushClipRect(low(rect), high(rect), false);
}

void mote_im_panel_end(void) {
  ImGui::PopClipRect();
  ImGui::End();
}

void mote_im_popup_open(const char *id) { ImGui::OpenPopup(id); }

bool mote_im_popup_begin(const char *id, mote_rect anchor, float width) {
  if (!ImGui::IsPopupOpen(id)) {
    return false;
  }
  ImVec2 screen = ImGui::GetIO().DisplaySize;
  float below = screen.y - high(anchor).y;
  bool above = below < 280 && anchor.y > below;
  float x = ImMax(ImMin(anchor.x, screen.x - width - 6), 0.0f);
  ImGui::SetNextWindowPos({x, above ? anchor.y - 3 : high(anchor).y + 3}, 0,
                          {0, above ? 1.0f : 0.0f});
  ImGui::SetNextWindowSizeConstraints(
      {width, 0}, {width, ImMin((above ? anchor.y : below) - 10, MOTE_TALLEST_POPUP)});
  bool was_typing = ImGui::GetIO().WantTextInput;
  if (!ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav)) {
    return false;
  }
  if (!was_typing && ImGui::IsKeyDown(key_code(ImGuiKey_Escape))) {
    ImGui::CloseCurrentPopup();
  }
  return true;
}

void mote_im_popup_end(void) { ImGui::EndPopup(); }
void mote_im_popup_close(void) { ImGui::CloseCurrentPopup(); }
bool mote_im_has_popup(void) { return !GImGui->OpenPopupStack.empty(); }

void mote_im_tooltip_begin(float width) {
  ImGui::SetNextWindowSize({width + 2 * ImGui::GetStyle().WindowPadding.x, 0});
  ImGui::BeginTooltip();
}

void mote_im_tooltip_begin_at(mote_rect anchor, float width) {
  float x = ImMin(anchor.x, ImGui::GetIO().DisplaySize.x - width - 22);
  ImGui::SetNextWindowPos({x, high(anchor).y + 3});
  mote_im_tooltip_begin(width);
}

void mote_im_tooltip_end(void) { ImGui::EndTooltip(); }
bool mote_im_is_appearing(void) { return ImGui::IsWindowAppearing(); }

mote_rect mote_im_row(float height) {
  ImVec2 at = ImGui::GetCursorScreenPos();
  mote_rect rect = {at.x, at.y, mote_im_row_width(), height};
  ImGui::ItemSize(ImVec2(0, height));
  return rect;
}

float mote_im_row_width(void) { return ImGui::GetContentRegionAvail().x; }
bool mote_im_is_visible(mote_rect rect) { return ImGui::IsRectVisible(low(rect), high(rect)); }

void mote_im_scroll_to(mote_rect rect) {
  ImGui::ScrollToRect(ImGui::GetCurrentWindow(), ImRect(low(rect), high(rect)),
                      ImGuiScrollFlags_KeepVisibleEdgeY);
}

void mote_im_push_id(const char *id) { ImGui::PushID(id); }
void mote_im_pop_id(void) { ImGui::PopID(); }
uint32_t mote_im_id(const char *id) { return ImGui::GetID(id); }

int mote_im_recall(const char *id, int otherwise) {
  return ImGui::GetStateStorage()->GetInt(ImGui::GetID(id), otherwise);
}

void mote_im_remember(const char *id, int value) {
  ImGui::GetStateStorage()->SetInt(ImGui::GetID(id), value);
}

mote_touch mote_im_touch(const char *id, mote_rect rect, bool any_button) {
  mote_touch touch = {};
  ImGuiID key = ImGui::GetID(id);
  ImRect box(low(rect), high(rect));
  bool was_held = GImGui->ActiveId == key;
  touch.button = GImGui->ActiveIdMouseButton;
  if (!ImGui::ItemAdd(box, key)) {
    return touch;
  }
  ImGuiButtonFlags flags = any_button ? ImGuiButtonFlags_MouseButtonMask_ : 0;
  touch.clicked = ImGui::ButtonBehavior(box, key, &touch.hovered, &touch.held, flags);
  touch.pressed = touch.held && !was_held;
  touch.released = was_held && !touch.held;
  touch.button = touch.held ? GImGui->ActiveIdMouseButton : touch.button;
  return touch;
}

bool mote_im_hovers(mote_rect rect) {
  return ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(low(rect), high(rect));
}

mote_typing mote_im_text_entry(const char *id, mote_rect rect, char *text, size_t size,
                               bool focus) {
  ImGuiWindow *window = ImGui::GetCurrentWindow();
  ImVec2 cursor = window->DC.CursorPos;
  window->DC.CursorPos = low(rect);
  ImGui::PushID(id);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                      ImVec2(6, ImFloor((rect.height - ImGui::GetFontSize()) / 2)));
  ImGui::SetNextItemWidth(rect.width);
  if (focus) {
    ImGui::SetKeyboardFocusHere();
  }
  noted(text);
  ImGui::InputText("##", text, size,
                   ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CallbackAlways,
                   attend_entry);
  typed.selects = false;
  ImGui::PopStyleVar();
  ImGui::PopID();
  window->DC.CursorPos = cursor;
  if (ImGui::IsItemActive() && ImGui::CalcTextSize(text).x + 12 <= rect.width) {
    scroll_of(GImGui->InputTextState) =
        0; // a field that has grown to hold its text shows all of it
  }
  if (!ImGui::IsItemDeactivated()) {
    return ImGui::IsItemActive() ? MOTE_TYPING_ACTIVE : MOTE_TYPING_IDLE;
  }
  if (ImGui::IsKeyDown(key_code(ImGuiKey_Escape))) {
    return MOTE_TYPING_CANCELLED;
  }
  return ImGui::IsKeyDown(key_code(ImGuiKey_Enter)) ? MOTE_TYPING_ENTERED : MOTE_TYPING_LEFT;
}

size_t mote_im_text_caret(void) { return typed.caret; }

void mote_im_text_replace(size_t start, size_t end, const char *text) {
  typed.start = start;
  typed.end = end;
  ImStrncpy(typed.replacement, text, sizeof typed.replacement);
}

void mote_im_text_select(int start, int end) {
  typed.selects = true;
  typed.selection[0] = start;
  typed.selection[1] = end;
}

mote_touch mote_im_color_picker(const char *id, float rgba[4]) {
  ImGui::SetNextItemWidth(mote_im_row_width());
  ImGui::PushID(id);
  ImGui::ColorPicker4("##", rgba,
                      ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoInputs |
                          ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_AlphaBar |
                          ImGuiColorEditFlags_NoLabel | ImGuiColorEditFlags_NoSmallPreview);
  ImGui::PopID();
  mote_touch touch = {};
  touch.held = ImGui::IsItemActive();
  touch.released = ImGui::IsItemDeactivated();
  return touch;
}

void mote_im_fill(mote_rect rect, uint32_t color, float rounding) {
  canvas()->AddRectFilled(low(rect), high(rect), ink(color), rounding);
}

void mote_im_stroke(mote_rect rect, uint32_t color, float rounding) {
  canvas()->AddRect(low(rect), high(rect), ink(color), rounding);
}

void mote_im_gradient(mote_rect rect, uint32_t left, uint32_t right) {
  canvas()->AddRectFilledMultiColor(low(rect), high(rect), ink(left), ink(right), ink(right),
                                    ink(left));
}

void mote_im_lines(const mote_point *points, int count, uint32_t color, float thickness) {
  for (int i = 0; i < count; i++) {
    canvas()->PathLineTo(vec(points[i]));
  }
  canvas()->PathStroke(ink(color), 0, thickness);
}

void mote_im_polygon(const mote_point *points, int count, uint32_t color) {
  for (int i = 0; i < count; i++) {
    canvas()->PathLineTo(vec(points[i]));
  }
  canvas()->PathFillConvex(ink(color));
}

void mote_im_disc(mote_point center, float radius, uint32_t color) {
  canvas()->AddCircleFilled(vec(center), radius, ink(color), 20);
}

void mote_im_image(mote_rect rect, unsigned texture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui carries a GL name in a pointer.
  canvas()->AddImage((ImTextureID)(uintptr_t)texture, low(rect), high(rect));
}

void mote_im_text(mote_point at, mote_font font, uint32_t color, const char *text, float wrap) {
  canvas()->AddText(face(font), font_points[font], vec(at), ink(color), noted(text), nullptr, wrap);
}

mote_point mote_im_measure(mote_font font, const char *text, float wrap) {
  ImVec2 size = face(font)->CalcTextSizeA(font_points[font], FLT_MAX, wrap, noted(text));
  return {size.x, size.y};
}

void mote_im_push_clip(mote_rect rect) { ImGui::PushClipRect(low(rect), high(rect), true); }
void mote_im_pop_clip(void) { ImGui::PopClipRect(); }
