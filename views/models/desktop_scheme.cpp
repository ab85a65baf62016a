// Reads and follows the portal's `color-scheme` setting, without ever waiting for it.
#include "views/models/desktop_scheme.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>
#include <QGuiApplication>
#include <QPalette>

namespace howdah::views {
namespace {

constexpr auto portalService = "org.freedesktop.portal.Desktop";
constexpr auto portalPath = "/org/freedesktop/portal/desktop";
constexpr auto portalInterface = "org.freedesktop.portal.Settings";
constexpr auto appearanceGroup = "org.freedesktop.appearance";
constexpr auto colorSchemeKey = "color-scheme";
constexpr uint prefersDark = 1;

/// Read once, before any theme has replaced the desktop's palette.
bool startedDark() {
    static const bool isDark = QGuiApplication::palette().color(QPalette::Window).lightness() < 128;
    return isDark;
}

} // namespace

DesktopScheme::DesktopScheme(QObject* parent) : QObject(parent), dark(startedDark()) {
    // With no address, D-Bus would start a daemon that outlives the window.
    if (qEnvironmentVariableIsEmpty("DBUS_SESSION_BUS_ADDRESS")) {
        return;
    }
    qRegisterMetaType<QDBusVariant>(); // Without it, the slot is not found.
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect(portalService, portalPath, portalInterface, "SettingChanged", this,
                SLOT(noteSetting(QString, QString, QDBusVariant)));
    auto question =
        QDBusMessage::createMethodCall(portalService, portalPath, portalInterface, "Read");
    question << appearanceGroup << colorSchemeKey;
    connect(new QDBusPendingCallWatcher(bus.asyncCall(question), this),
            &QDBusPendingCallWatcher::finished, this, [this](const QDBusPendingCallWatcher* call) {
                // `Read` wraps its value in two variants.
                if (const QDBusPendingReply<QDBusVariant> reply = *call; reply.isValid()) {
                    noteSetting(appearanceGroup, colorSchemeKey,
                                reply.value().variant().value<QDBusVariant>());
                }
            });
}

void DesktopScheme::noteSetting(const QString& group, const QString& key,
                                const QDBusVariant& value) {
    if (group == appearanceGroup && key == colorSchemeKey) {
        dark = value.variant().toUInt() == prefersDark;
        Q_EMIT changed();
    }
}

} // namespace howdah::views
