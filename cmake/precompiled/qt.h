// The Qt headers that most window code uses, compiled once for each target.
#pragma once

#include "standard.h"

#include <QtCore>
#ifdef QT_WIDGETS_LIB
#include <QtWidgets>
#endif
#ifdef QT_TESTLIB_LIB
#include <QTest>
#endif
