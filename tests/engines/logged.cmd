@sh "%~dp0logged"
