// The files of a program, into a case and out of it.
#pragma once

#include "compiler/triage/case_file.h"

#include <QStringList>

namespace howdah::views {

class Document;
class Program;

/// Stores the files as their tabs have them now, with what the compiler needs to find them again.
void gatherSources(const Program& program, triage::Case& stored);

/// Writes a case of several files into a scratch folder, and makes `script` the first of them.
/// Gives why it failed, as a sentence, or an empty string.
QString unpackSources(const triage::Case& stored, Document& script);
/// Where the case's folders to compile in are, once it is unpacked.
QStringList unpackedFolders(const triage::Case& stored, const Document& script);

} // namespace howdah::views
