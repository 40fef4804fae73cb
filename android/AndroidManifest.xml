<?xml version="1.0" encoding="utf-8"?>
<!-- kit/aapt puts this in place of cargo-quad-apk's manifest, and gives it that one's version. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="rust.lightlab">
    <uses-sdk android:minSdkVersion="26" android:targetSdkVersion="34" />
    <uses-feature android:glEsVersion="0x00020000" android:required="true" />

    <application
        android:icon="@mipmap/icon"
        android:label="Lightlab"
        android:theme="@android:style/Theme.Material.NoActionBar">

        <!-- singleTask, because miniquad keeps its window in globals. -->
        <activity
            android:name=".MainActivity"
            android:configChanges="colorMode|density|fontScale|keyboard|keyboardHidden|layoutDirection|locale|mcc|mnc|navigation|orientation|screenLayout|screenSize|smallestScreenSize|touchscreen|uiMode"
            android:exported="true"
            android:launchMode="singleTask"
            android:windowSoftInputMode="adjustResize|stateUnchanged">
            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>
            <!-- Android knows no type for GLSL, TOML or most models, and calls them octet-stream. -->
            <intent-filter>
                <action android:name="android.intent.action.SEND" />
                <action android:name="android.intent.action.SEND_MULTIPLE" />
                <action android:name="android.intent.action.VIEW" />
                <category android:name="android.intent.category.DEFAULT" />
                <data android:mimeType="text/*" />
                <data android:mimeType="model/*" />
                <data android:mimeType="image/png" />
                <data android:mimeType="image/jpeg" />
                <data android:mimeType="application/octet-stream" />
                <data android:mimeType="application/toml" />
                <data android:mimeType="application/zip" />
            </intent-filter>
        </activity>

        <provider
            android:name=".SharedFiles"
            android:authorities="rust.lightlab.shared"
            android:exported="false"
            android:grantUriPermissions="true" />
    </application>
</manifest>
