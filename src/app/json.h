// What cJSON leaves to its caller: exact integers, valid UTF-8, strict parsing and typed look-ups.
#ifndef PATHRACE_APP_JSON_H
#define PATHRACE_APP_JSON_H

#include "app/names.h"
#include "app/text.h"
#include "board/answer.h"

#include <cjson/cJSON.h>

// Makes cJSON allocate as the rest of the program does, so that no call can return NULL for it.
void json_init(void);

// ABSENT becomes null.
void json_add_integer(cJSON *object, const char *key, int64_t value);
// What is not finite becomes null.
void json_add_number(cJSON *object, const char *key, double value);
cJSON *json_text(const char *text);
// NULL becomes null.
void json_add_text(cJSON *object, const char *key, const char *text);
void json_add_names(cJSON *object, const char *key, const Names *names);
cJSON *json_point(Point point, int32_t origin);
cJSON *json_real_point(RealPoint point, int32_t origin);
cJSON *json_append_object(cJSON *array);
// Adds the item, or puts it in the place of the one that has the key.
void json_set(cJSON *object, const char *key, cJSON *item);

// Any `object` may be NULL. A key that is missing or of another type gives NULL, 0, "" or false.
cJSON *json_get(const cJSON *object, const char *key);
double json_number(const cJSON *object, const char *key);
int64_t json_integer(const cJSON *object, const char *key);
const char *json_string(const cJSON *object, const char *key);
bool json_flag(const cJSON *object, const char *key);
// False unless the item is [x, y] in whole numbers that a board can hold.
bool json_read_point(const cJSON *item, Point *point);

// False unless it is two numbers.
bool json_read_real_point(const cJSON *item, RealPoint *point);
void put_json(Text *text, const cJSON *item, bool indented);
cJSON *json_load(const char *path, Error *error);
bool json_save(const char *path, const cJSON *item, Error *error);

#endif
