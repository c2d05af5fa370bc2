#pragma once

#include "core/model/model.h"
#include "core/syntax/phrase.h"

class QMenu;
class QString;

namespace loewner {

/// Receives the name of an edit for the undo stack, and the text of the edited phrase.
using PhraseEditCallback = std::function<void(const QString& actionName, const std::string& text)>;

/// Adds the edits of the word `id`: its sense, neighbours, determiner, modifiers, rule and removal.
void addChipActions(QMenu& menu, ModelPtr model, Phrase phrase, NodeId id, PhraseEditCallback onEdited);

/// Adds an action for each reading. The first is the current one.
void addReadingActions(QMenu& menu, const Model& model, std::span<const Phrase> readings,
                       const PhraseEditCallback& onEdited);

} // namespace loewner
