// An entry as the competition defines one, with the habits that real ones have.
#include <cstdint>
#include <string>
#include <vector>

struct xyLoc {
    std::int16_t x;
    std::int16_t y;
};

void PreprocessMap(const std::vector<bool> &bits, int width, int height,
                   const std::string &filename);
void *PrepareForSearch(const std::vector<bool> &bits, int width, int height,
                       const std::string &filename);
bool GetPath(void *data, xyLoc start, xyLoc goal, std::vector<xyLoc> &path);
