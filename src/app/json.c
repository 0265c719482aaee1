#include "app/json.h"

#include "app/escape.h"
#include "app/files.h"
#include "app/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void *allocate_for_json(size_t size) {
    return require_memory(malloc(size));
}

void json_init(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_json, free});
}

void json_add_integer(cJSON *object, const char *key, int64_t value) {
    if (value == ABSENT) {
        cJSON_AddNullToObject(object, key);
    } else if (llabs(value) < INT64_C(1000000000000000)) {
        cJSON_AddNumberToObject(object, key, (double)value);
    } else {
        char digits[24];
        snprintf(digits, sizeof digits, "%" PRId64, value);
        cJSON_AddRawToObject(object, key, digits);
    }
}

cJSON *json_text(const char *text) {
    Text valid = {0};
    put_valid(&valid, text);
    cJSON *item = cJSON_CreateString(text_string(&valid));
    text_free(&valid);
    return item;
}

void json_add_text(cJSON *object, const char *key, const char *text) {
    cJSON_AddItemToObject(object, key, text ? json_text(text) : cJSON_CreateNull());
}

cJSON *json_point(Point point, int32_t origin) {
    return cJSON_CreateIntArray((const int[]){point.x + origin, point.y + origin}, 2);
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

void json_set(cJSON *object, const char *key, cJSON *item) {
    if (json_get(object, key)) {
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, item);
    } else {
        cJSON_AddItemToObject(object, key, item);
    }
}

cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

double json_number(const cJSON *object, const char *key) {
    const cJSON *item = json_get(object, key);
    return cJSON_IsNumber(item) ? item->valuedouble : 0;
}

int64_t json_integer(const cJSON *object, const char *key) {
    return (int64_t)fmax(-9e18, fmin(json_number(object, key), 9e18));
}

const char *json_string(const cJSON *object, const char *key) {
    const char *string = cJSON_GetStringValue(json_get(object, key));
    return string ? string : "";
}

bool json_flag(const cJSON *object, const char *key) {
    return cJSON_IsTrue(json_get(object, key));
}

static bool is_coordinate(const cJSON *item) {
    return cJSON_IsNumber(item) && fabs(item->valuedouble) < INT32_MAX &&
           item->valuedouble == floor(item->valuedouble);
}

bool json_read_point(const cJSON *item, Point *point) {
    const cJSON *x = cJSON_IsArray(item) ? item->child : NULL;
    if (!x || !is_coordinate(x) || !is_coordinate(x->next) || x->next->next) {
        return false;
    }
    *point = (Point){x->valueint, x->next->valueint};
    return true;
}

void put_json(Text *text, const cJSON *item, bool indented) {
    char *printed = require_memory(indented ? cJSON_Print(item) : cJSON_PrintUnformatted(item));
    text_put(text, printed);
    text_char(text, '\n');
    free(printed);
}

cJSON *json_load(const char *path, Error *error) {
    Text text = {0};
    cJSON *item = NULL;
    if (file_load(path, &text, error)) {
        const char *start = text_string(&text);
        const char *stop = start;
        item = cJSON_ParseWithOpts(start, &stop, true);
        if (!item) {
            int64_t line = 1;
            while (start < stop) {
                line += *start++ == '\n';
            }
            error_set(error, STATUS_BAD_INPUT, "%s:%" PRId64 ": not valid JSON", path, line);
        }
    }
    text_free(&text);
    return item;
}

bool json_save(const char *path, const cJSON *item, Error *error) {
    Text text = {0};
    put_json(&text, item, true);
    const bool good = file_save(path, &text, error);
    text_free(&text);
    return good;
}

void json_add_names(cJSON *object, const char *key, const Names *names) {
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (size_t i = 0; i < names->count; i++) {
        cJSON_AddItemToArray(list, json_text(names->items[i]));
    }
}

void json_add_number(cJSON *object, const char *key, double value) {
    json_set(object, key, isfinite(value) ? cJSON_CreateNumber(value) : cJSON_CreateNull());
}

cJSON *json_real_point(RealPoint point, int32_t origin) {
    return cJSON_CreateDoubleArray((const double[]){point.x + origin, point.y + origin}, 2);
}

bool json_read_real_point(const cJSON *item, RealPoint *point) {
    const bool good = cJSON_IsArray(item) && cJSON_GetArraySize(item) == 2 &&
                      cJSON_IsNumber(item->child) && cJSON_IsNumber(item->child->next);
    *point = good ? (RealPoint){item->child->valuedouble, item->child->next->valuedouble}
                  : (RealPoint){0, 0};
    return good;
}
