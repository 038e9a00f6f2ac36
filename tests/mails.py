from email.message import EmailMessage


def mail(body="Signed copy attached.", attachments=()):
    message = EmailMessage()
    message["From"], message["Subject"] = "tenant@example.com", "Suite 210"
    message.set_content(body)
    for name, data in attachments:
        message.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    return message
