#include "core/report/project_report.h"

namespace loewner {

std::string formatStaleFile(const StaleFile& file) {
    return file.path + (file.isMissing ? " is missing" : " has changed since the project was saved");
}

} // namespace loewner
