#pragma once

#include "ui/views/view.h"

namespace loewner {

/// The page of the Rank tab on which the user accepts or rejects suggested links.
View* createMissingLinksPage(WindowContext& context);

} // namespace loewner
