#include "json/one_line.h"

#include "base/number.h"

void mote_print_number(mote_text *out, double value) {
  mote_text_add(out, mote_number_double(value).text);
}

void mote_print_numbers(mote_text *out, const double *values, int count) {
  for (int i = 0; i < count; i++) {
    mote_text_add(out, i ? ", " : "[");
    mote_print_number(out, values[i]);
  }
  mote_text_add(out, "]");
}

void mote_print_key(mote_text *out, const char *key) {
  mote_text_add(out, mote_ends_with(mote_text_string(out), "{") ? " " : ", ");
  mote_text_add_json(out, key);
  mote_text_add(out, ": ");
}

void mote_print_value_with(mote_text *out, const cJSON *value, mote_string_printer *print_string,
                           void *user) {
  if (cJSON_IsObject(value)) {
    mote_text_add(out, "{");
    for (const cJSON *member = value->child; member; member = member->next) {
      mote_print_key(out, member->string);
      mote_print_value_with(out, member, print_string, user);
    }
    mote_text_add(out, value->child ? " }" : "}");
  } else if (cJSON_IsArray(value)) {
    mote_text_add(out, "[");
    for (const cJSON *item = value->child; item; item = item->next) {
      mote_print_value_with(out, item, print_string, user);
      mote_text_add(out, item->next ? ", " : "");
    }
    mote_text_add(out, "]");
  } else if (cJSON_IsString(value) && print_string) {
    print_string(user, value, out);
  } else if (cJSON_IsString(value)) {
    mote_text_add_json(out, value->valuestring);
  } else if (cJSON_IsNumber(value)) {
    mote_print_number(out, value->valuedouble);
  } else {
    mote_text_add(out, cJSON_IsTrue(value) ? "true" : cJSON_IsFalse(value) ? "false" : "null");
  }
}

void mote_print_value(mote_text *out, const cJSON *value) {
  mote_print_value_with(out, value, NULL, NULL);
}
